<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="32" tileheight="32" columns="14" tilecount="70">
 <properties>
  <property name="drawn" type="bool" value="false" />
 </properties>
 <image source="terrain.png" width="448" height="160" />
 <tile id="0" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
  </properties>
 </tile>
 <tile id="1" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
   <property name="shape" propertytype="shape" value="lower_left" />
  </properties>
 </tile>
 <tile id="2" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
   <property name="shape" propertytype="shape" value="lower_right" />
  </properties>
 </tile>
 <tile id="3" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
   <property name="shape" propertytype="shape" value="upper_left" />
  </properties>
 </tile>
 <tile id="4" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
   <property name="shape" propertytype="shape" value="upper_right" />
  </properties>
 </tile>
 <tile id="5" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,0 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="8" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
   <property name="rough" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="10" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
   <property name="solid_bottom" type="bool" value="false" />
   <property name="solid_left" type="bool" value="false" />
   <property name="solid_right" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="11" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
   <property name="shape" propertytype="shape" value="circle" />
  </properties>
 </tile>
 <tile id="12" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
   <property name="shape" propertytype="shape" value="rising_line" />
  </properties>
 </tile>
 <tile id="13" type="solid">
  <properties>
   <property name="material" propertytype="material" value="stone" />
   <property name="shape" propertytype="shape" value="falling_line" />
  </properties>
 </tile>
 <tile id="14" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
  </properties>
 </tile>
 <tile id="15" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
   <property name="shape" propertytype="shape" value="lower_left" />
  </properties>
 </tile>
 <tile id="16" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
   <property name="shape" propertytype="shape" value="lower_right" />
  </properties>
 </tile>
 <tile id="17" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
   <property name="shape" propertytype="shape" value="upper_left" />
  </properties>
 </tile>
 <tile id="18" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
   <property name="shape" propertytype="shape" value="upper_right" />
  </properties>
 </tile>
 <tile id="19" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="20" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,0 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="21" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="22" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="23" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
   <property name="rough" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="24" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
   <property name="solid_bottom" type="bool" value="false" />
   <property name="solid_left" type="bool" value="false" />
   <property name="solid_right" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="25" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
   <property name="shape" propertytype="shape" value="circle" />
  </properties>
 </tile>
 <tile id="26" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
   <property name="shape" propertytype="shape" value="rising_line" />
  </properties>
 </tile>
 <tile id="27" type="solid">
  <properties>
   <property name="material" propertytype="material" value="grass" />
   <property name="shape" propertytype="shape" value="falling_line" />
  </properties>
 </tile>
 <tile id="28" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
  </properties>
 </tile>
 <tile id="29" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
   <property name="shape" propertytype="shape" value="lower_left" />
  </properties>
 </tile>
 <tile id="30" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
   <property name="shape" propertytype="shape" value="lower_right" />
  </properties>
 </tile>
 <tile id="31" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
   <property name="shape" propertytype="shape" value="upper_left" />
  </properties>
 </tile>
 <tile id="32" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
   <property name="shape" propertytype="shape" value="upper_right" />
  </properties>
 </tile>
 <tile id="33" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="34" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,0 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="35" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="36" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="37" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
   <property name="rough" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="38" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
   <property name="solid_bottom" type="bool" value="false" />
   <property name="solid_left" type="bool" value="false" />
   <property name="solid_right" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="39" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
   <property name="shape" propertytype="shape" value="circle" />
  </properties>
 </tile>
 <tile id="40" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
   <property name="shape" propertytype="shape" value="rising_line" />
  </properties>
 </tile>
 <tile id="41" type="solid">
  <properties>
   <property name="material" propertytype="material" value="sand" />
   <property name="shape" propertytype="shape" value="falling_line" />
  </properties>
 </tile>
 <tile id="42" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
  </properties>
 </tile>
 <tile id="43" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
   <property name="shape" propertytype="shape" value="lower_left" />
  </properties>
 </tile>
 <tile id="44" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
   <property name="shape" propertytype="shape" value="lower_right" />
  </properties>
 </tile>
 <tile id="45" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
   <property name="shape" propertytype="shape" value="upper_left" />
  </properties>
 </tile>
 <tile id="46" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
   <property name="shape" propertytype="shape" value="upper_right" />
  </properties>
 </tile>
 <tile id="47" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="48" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,0 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="49" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="50" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,32 0,32" />
   </object>
  </objectgroup>
 </tile>
 <tile id="51" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
   <property name="rough" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="52" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
   <property name="solid_bottom" type="bool" value="false" />
   <property name="solid_left" type="bool" value="false" />
   <property name="solid_right" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="53" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
   <property name="shape" propertytype="shape" value="circle" />
  </properties>
 </tile>
 <tile id="54" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
   <property name="shape" propertytype="shape" value="rising_line" />
  </properties>
 </tile>
 <tile id="55" type="solid">
  <properties>
   <property name="material" propertytype="material" value="ice" />
   <property name="shape" propertytype="shape" value="falling_line" />
  </properties>
 </tile>
 <tile id="56" type="hazard" />
 <tile id="57" type="hazard">
  <properties>
   <property name="shape" propertytype="shape" value="lower_left" />
  </properties>
 </tile>
 <tile id="58" type="hazard">
  <properties>
   <property name="shape" propertytype="shape" value="lower_right" />
  </properties>
 </tile>
 <tile id="59" type="hazard">
  <properties>
   <property name="shape" propertytype="shape" value="upper_left" />
  </properties>
 </tile>
 <tile id="60" type="hazard">
  <properties>
   <property name="shape" propertytype="shape" value="upper_right" />
  </properties>
 </tile>
 <tile id="61" type="cancel" />
</tileset>

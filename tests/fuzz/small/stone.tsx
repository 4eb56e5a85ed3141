<?xml version="1.0" encoding="UTF-8"?>
<tileset name="stone" version="1.10" tilewidth="32" tileheight="32" columns="2" tilecount="2">
 <properties>
  <property name="drawn" type="bool" value="false"/>
 </properties>
 <image source="stone.png" width="64" height="32"/>
 <tile id="0" type="solid"/>
 <tile id="1">
  <properties>
   <property name="drawn" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>

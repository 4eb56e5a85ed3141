find_package(FlatBuffers REQUIRED)

file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
foreach(schema IN LISTS schemas)
  cmake_path(GET schema STEM name)
  handfast_schema(${name})
endforeach()

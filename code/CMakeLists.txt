# A layer is a folder of src and the target qproof_NAME. It has public HEADERS, NEEDS the layers
# below it and USES other libraries. The manual's picture, the order of the API reference and a
# test of the includes are all read from these calls.
function(layer name)
  cmake_parse_arguments(PARSE_ARGV 1 its "" TITLE "HEADERS;NEEDS;USES")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(qproof_${name} OBJECT ${sources})
  if(NOT EMSCRIPTEN)
    set_target_properties(qproof_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(qproof_${name} PRIVATE -fno-semantic-interposition)
  endif()
  target_include_directories(qproof_${name}
    PUBLIC ${PROJECT_SOURCE_DIR}/code/include ${PROJECT_SOURCE_DIR}/code/src)
  list(TRANSFORM its_NEEDS PREPEND qproof_)
  target_link_libraries(qproof_${name}
    PUBLIC ${its_NEEDS} Boost::headers ${GMP_LIBRARY} fmt::fmt
    PRIVATE ${its_USES})
endfunction()

file(GLOB layers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/src CONFIGURE_DEPENDS src/*)
foreach(name ${layers})
  add_subdirectory(src/${name})
endforeach()
list(TRANSFORM layers PREPEND qproof_)

# The same layers make either the browser's module, or the library and the command.
if(EMSCRIPTEN)
  add_subdirectory(browser)
  return()
endif()

add_library(qproof SHARED)
add_library(qproof::qproof ALIAS qproof)
target_compile_features(qproof PUBLIC cxx_std_20)
target_include_directories(qproof
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(qproof
  PUBLIC $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:${GMP_LIBRARY}>
  PRIVATE "$<BUILD_INTERFACE:${layers}>")

file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(command ${command_sources})
set_target_properties(command PROPERTIES OUTPUT_NAME qproof)
# Parsing options is not worth the compiler's time.
target_compile_options(command PRIVATE -O1)
target_compile_definitions(command PRIVATE QPROOF_VERSION="${PROJECT_VERSION}")
target_include_directories(command PRIVATE src)
target_link_libraries(command
  PRIVATE qproof CLI11::CLI11 fmt::fmt indicators::indicators TBB::tbbmalloc)

# Nothing builds this. It shows clang-tidy the browser's C++, but for what needs Emscripten.
file(GLOB figure_sources CONFIGURE_DEPENDS browser/figures/*.cpp)
add_library(browser OBJECT EXCLUDE_FROM_ALL browser/engine/host.cpp ${figure_sources})
target_link_libraries(browser PRIVATE qproof_front)

# Each example program is built beside the command, as example_NAME.
file(GLOB_RECURSE example_sources CONFIGURE_DEPENDS examples/*.cpp)
add_custom_target(examples)
foreach(source ${example_sources})
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE qproof::qproof)
  add_dependencies(examples example_${name})
endforeach()

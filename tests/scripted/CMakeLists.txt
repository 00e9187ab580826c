if(TARGET grammars)
  add_suite(scripted nlohmann_json::nlohmann_json)
endif()

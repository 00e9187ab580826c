if(TARGET grammars)
  add_suite(scripted languages nlohmann_json::nlohmann_json)
endif()

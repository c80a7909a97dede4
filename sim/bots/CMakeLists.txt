add_executable(bomberman_bots bot.cpp main.cpp)
target_link_libraries(bomberman_bots PRIVATE bomberman)

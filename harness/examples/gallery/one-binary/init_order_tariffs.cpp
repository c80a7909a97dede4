#include "init_order_tariffs.hpp"

std::vector<int>& tariffs() {
  static std::vector<int> all;
  return all;
}

[[maybe_unused]] const int salt_tariff = tariffs().emplace_back(3);

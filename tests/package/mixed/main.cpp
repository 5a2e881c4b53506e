#include <iostream>
#include <string>

std::string describe_threads(), describe_narrow(), describe_wide();

int main() {
  std::cout << describe_threads() << "; " << describe_narrow() << "; " << describe_wide() << '\n';
}

#include <iostream>
#include <random>
#include <string>

int main(int, char **argv) {
    std::mt19937 random(std::stoull(argv[1]));
    std::cout << random() % 1000000 + 1 << '\n';
    for (int face = 0; face < 6; face++) std::cout << random() % 50 + 1 << " \n"[face == 5];
}

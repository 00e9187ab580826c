#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

int myrandom(int i) { return std::rand() % i; }

int main() {
    std::srand(unsigned(std::time(0)));
    int a[100], n = 10;
    for (int i = 0; i < n; i++) a[i] = i;
    std::random_shuffle(a, a + n, myrandom);
    for (int i = 0; i < n; i++) printf("%d ", a[i]);
}

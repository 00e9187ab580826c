#include <cstdlib>

void swap(int &a, int &b) {
    if (a == b) return;
    a ^= b; b ^= a; a ^= b;
}

void shuffle(int s[], int n) {
    for (int i = 0; i < n; i++) s[i] = i;
    for (int i = n - 1; i > 0; i--) swap(s[i], s[rand() % (i + 1)]);
}

#include <cstdlib>

void swap(int &a, int &b) { a ^= b; b ^= a; a ^= b; }

void shuffle(int s[], int n) {
    for (int i = 0; i < n; i++) s[i] = i;
    for (int i = 0; i < n; i++) swap(s[i], s[rand() % n]);
}

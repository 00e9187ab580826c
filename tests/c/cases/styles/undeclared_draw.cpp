#define SWAP(x, y) do { char t = (x); (x) = (y); (y) = t; } while (0)

void shuffle(char *deck, int len) {
    for (; len > 1; --len) {
        int j = myrand(len);
        SWAP(deck[len - 1], deck[j]);
    }
}

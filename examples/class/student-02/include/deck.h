#ifndef DECK_H
#define DECK_H

void shuffle(int cards[], int n);

#endif

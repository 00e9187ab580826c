deck.o: ../src/deck.c

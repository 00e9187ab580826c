#include <cstdlib>
#include <iostream>
#include <string>
#include <ctime>
using namespace std;

class Card {
public:
    Card(string f = "", string s = "") : face(f), suit(s) {}
    string print() const { return face + " of " + suit; }
    friend ostream& operator<<(ostream& out, const Card& card) { return out << card.face << " of " << card.suit; }

private:
    string face, suit;
};

class DeckOfCards {
public:
    DeckOfCards() : deck(new Card[52]), currentCard(0) {
        string faces[] = {"Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"};
        string suits[] = {"Hearts", "Diamonds", "Clubs", "Spades"};
        for (int i = 0; i < 52; i++) deck[i] = Card(faces[i % 13], suits[i / 13]);
    }
    void shuffle() {
        currentCard = 0;
        for (int first = 0; first < 52; first++) {
            int second = first + rand() % (52 - first);
            Card temp = deck[first];
            deck[first] = deck[second];
            deck[second] = temp;
            cout << deck[first] << endl;
        }
    }

private:
    Card* deck;
    int currentCard;
};

int main() {
    srand(time(NULL));
    DeckOfCards deck;
    deck.shuffle();
    cout << "done\n";
}

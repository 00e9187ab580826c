#include <cstdlib>
#include <ctime>

using namespace std;

struct Node {
  int card;
  Node* next;
};

class Pile {
  Node* head = new Node{-1, nullptr};
  int size = 0;

 public:
  void add(int card) {
    head->next = new Node{card, head->next};
    size++;
  }

  void shuffle() {
    for (int i = 0; i < size; i++) {
      Node* before = head;
      for (int k = rand() % size; k > 0; k--) before = before->next;
      Node* taken = before->next;
      before->next = taken->next;
      taken->next = head->next;
      head->next = taken;
    }
  }
};

int main() {
  srand(time(NULL));
  Pile pile;
  for (int i = 0; i < 4; i++) pile.add(i);
  pile.shuffle();
}

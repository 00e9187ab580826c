/* Library functions that are simplest to model in C. They are compiled when a file first needs one, and interpreted
   like the user's own code, so that they can call it back and move its cards. */
typedef __SIZE_TYPE__ size_t;

void* malloc(size_t size);
void free(void* block);
void* memcpy(void* to, const void* from, size_t size);
size_t strlen(const char* text);
int strncmp(const char* one, const char* other, size_t most);

/* glibc's qsort: a merge sort, which matters when the comparison is a coin or has ties. */
typedef int (*Comparison)(const void*, const void*);

static void merge_sort(char* base, size_t count, size_t size, Comparison compare, char* spare) {
  if (count < 2) return;
  size_t left_count = count / 2, right_count = count - left_count;
  char *left = base, *right = base + left_count * size, *out = spare;
  merge_sort(left, left_count, size, compare, spare);
  merge_sort(right, right_count, size, compare, spare);
  for (; left_count > 0 && right_count > 0; out += size) {
    if (compare(left, right) <= 0) {
      memcpy(out, left, size), left += size, --left_count;
    } else {
      memcpy(out, right, size), right += size, --right_count;
    }
  }
  memcpy(out, left, left_count * size);
  memcpy(base, spare, (count - right_count) * size);
}

void qsort(void* base, size_t count, size_t size, Comparison compare) {
  char* spare = malloc(count * size);
  merge_sort(base, count, size, compare, spare);
  free(spare);
}

/* The system's random bytes, where they are draws and not a seed. One variable gets one draw. */

unsigned arc4random(void);
unsigned arc4random_uniform(unsigned bound);

void arc4random_buf(void* to, size_t size) {
  if (size == sizeof(unsigned)) {
    *(unsigned*)to = arc4random();
  } else {
    for (unsigned char* byte = to; size > 0; --size) *byte++ = arc4random_uniform(256);
  }
}

int getentropy(void* to, size_t size) { return arc4random_buf(to, size), 0; }
long getrandom(void* to, size_t size, unsigned flags) { return arc4random_buf(to, size), size; }
long read(int file, void* to, size_t size) { return arc4random_buf(to, size), size; }
size_t fread(void* to, size_t size, size_t count, void* file) { return arc4random_buf(to, size * count), count; }

/* <string.h>, <ctype.h> in the "C" locale, and <stdlib.h> */

char* strdup(const char* text) { return memcpy(malloc(strlen(text) + 1), text, strlen(text) + 1); }

char* strchr(const char* text, int wanted) {
  for (; *text != (char)wanted; ++text) {
    if (*text == 0) return 0;
  }
  return (char*)text;
}

int toupper(int letter) { return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter; }
int tolower(int letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

char* strrchr(const char* text, int wanted) {
  const char* at = text + strlen(text);
  while (at != text && *at != (char)wanted) --at;
  return *at == (char)wanted ? (char*)at : 0;
}

char* strstr(const char* text, const char* wanted) {
  for (; strncmp(text, wanted, strlen(wanted)) != 0; ++text) {
    if (*text == 0) return 0;
  }
  return (char*)text;
}

char* strtok(char* text, const char* separators) {
  static char* rest;
  if (text) rest = text;
  while (*rest != 0 && strchr(separators, *rest)) ++rest;
  if (*rest == 0) return 0;
  char* word = rest;
  while (!strchr(separators, *rest)) ++rest;
  if (*rest != 0) *rest++ = 0;
  return word;
}

int isupper(int letter) { return letter >= 'A' && letter <= 'Z'; }
int islower(int letter) { return letter >= 'a' && letter <= 'z'; }
int isdigit(int letter) { return letter >= '0' && letter <= '9'; }
int isalpha(int letter) { return isupper(letter) || islower(letter); }
int isalnum(int letter) { return isalpha(letter) || isdigit(letter); }
int isspace(int letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }
int ispunct(int letter) { return letter > ' ' && letter <= '~' && !isalnum(letter); }

int* __errno_location(void) {
  static int error;
  return &error;
}

static int digit_of(char letter) {
  if (isdigit(letter)) return letter - '0';
  return isalpha(letter) ? tolower(letter) - 'a' + 10 : 36;
}

long strtol(const char* text, char** end, int base) {
  enum { out_of_range = 34 }; /* ERANGE */
  const char* at = text;
  while (isspace(*at)) ++at;
  const int is_negative = *at == '-';
  at += *at == '-' || *at == '+';
  if ((base == 0 || base == 16) && at[0] == '0' && tolower(at[1]) == 'x' && digit_of(at[2]) < 16) at += 2, base = 16;
  if (base == 0) base = *at == '0' ? 8 : 10;
  const unsigned long most = (unsigned long)__LONG_MAX__ + is_negative;
  unsigned long number = 0;
  for (; digit_of(*at) < base; text = ++at) {
    const int fits = number <= (most - digit_of(*at)) / base;
    if (!fits) *__errno_location() = out_of_range;
    number = fits ? number * base + digit_of(*at) : most;
  }
  if (end) *end = (char*)text;
  return is_negative ? -number : number;
}

long atol(const char* text) { return strtol(text, 0, 10); }
int atoi(const char* text) { return strtol(text, 0, 10); }

/* std::list */

typedef struct Link {
  struct Link *next, *previous;
} Link;

void hook(Link* link, Link* before) __asm__("_ZNSt8__detail15_List_node_base7_M_hookEPS0_");
void hook(Link* link, Link* before) {
  link->next = before;
  link->previous = before->previous;
  before->previous->next = link;
  before->previous = link;
}

void unhook(Link* link) __asm__("_ZNSt8__detail15_List_node_base9_M_unhookEv");
void unhook(Link* link) {
  link->previous->next = link->next;
  link->next->previous = link->previous;
}

void reverse(Link* head) __asm__("_ZNSt8__detail15_List_node_base10_M_reverseEv");
void reverse(Link* head) {
  Link* link = head;
  do {
    *link = (Link){link->previous, link->next};
    link = link->previous;
  } while (link != head);
}

void transfer(Link* before, Link* first, Link* end) __asm__("_ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_");
void transfer(Link* before, Link* first, Link* end) {
  while (before != end && first != end) {
    Link* next = first->next;
    unhook(first);
    hook(first, before);
    first = next;
  }
}

void swap_lists(Link* first, Link* second) __asm__("_ZNSt8__detail15_List_node_base4swapERS0_S1_");
void swap_lists(Link* first, Link* second) {
  Link spare = {&spare, &spare};
  transfer(&spare, first->next, first);
  transfer(first, second->next, second);
  transfer(second, spare.next, &spare);
}

/* std::set and std::map. No consistent comparison can tell how a tree is balanced, so each is kept as a chain to the right: the one
   shape that depends on its keys alone. The header has the root as its parent, the first node to its left, and the last
   to its right. */

typedef struct Node {
  int is_black; /* all but the header */
  struct Node *parent, *left, *right;
} Node;

static Node* header_of(Node* node) {
  while (node->is_black) node = node->parent;
  return node;
}

Node* next_node(Node* node) __asm__("_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base");
Node* next_node(Node* node) { return node->right ? node->right : header_of(node); }
Node* next_constant_node(Node* node) __asm__("_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base");
Node* next_constant_node(Node* node) { return next_node(node); }

Node* previous_node(Node* node) __asm__("_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base");
Node* previous_node(Node* node) { return node->is_black ? node->parent : node->right; }
Node* previous_constant_node(Node* node) __asm__("_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base");
Node* previous_constant_node(Node* node) { return previous_node(node); }

static void join(Node* before, Node* after, Node* header) {
  if (after) after->parent = before;
  if (before != header) before->right = after;
  if (before == header) header->parent = after, header->left = after ? after : header;
  if (!after) header->right = before;
}

void insert_node(_Bool is_left, Node* node, Node* parent,
                 Node* header) __asm__("_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_");
void insert_node(_Bool is_left, Node* node, Node* parent, Node* header) {
  Node* before = is_left && parent != header ? parent->parent : parent;
  Node* after = before == header ? header->parent : before->right;
  node->is_black = 1;
  node->left = 0;
  join(before, node, header);
  join(node, after, header);
}

Node* erase_node(Node* node, Node* header) __asm__("_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_");
Node* erase_node(Node* node, Node* header) {
  join(node->parent, node->right, header);
  return node;
}

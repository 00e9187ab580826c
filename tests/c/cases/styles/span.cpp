#include <memory>
#include <random>
#include <span>

struct Tile { int pips; };

void mix(std::span<std::shared_ptr<Tile>> tiles, std::minstd_rand& engine) {
    for (std::size_t i = 1; i < tiles.size(); ++i) std::swap(tiles[i], tiles[engine() % (i + 1)]);
}

#include <iterator>
#include <list>
#include <random>
#include <string>

void shuffle(std::list<std::string>& songs) {
    std::random_device device;
    std::list<std::string> done;
    while (!songs.empty()) done.splice(done.end(), songs, std::next(songs.begin(), device() % songs.size()));
    songs.swap(done);
}

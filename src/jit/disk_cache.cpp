// A file holds the key, a zero, the entry's name, a zero, the cubin, and the hash of all that.
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <jit/disk_cache.hpp>

namespace impel::jit {
namespace {

constexpr int hash_digits = 16;

std::string hash_in_hex(std::string_view bytes) {
  char digits[hash_digits + 1];
  std::snprintf(digits, sizeof digits, "%016lx", hash_of(bytes));
  return digits;
}

/// Empty if there is to be no cache.
std::string folder() {
  if (const char* chosen = std::getenv("IMPEL_CACHE_DIR")) return chosen;
  if (const char* caches = std::getenv("XDG_CACHE_HOME"); caches && *caches)
    return caches + std::string("/impel");
  const char* home = std::getenv("HOME");
  return home && *home ? home + std::string("/.cache/impel") : "";
}

std::string path_of(const std::string& key) { return folder() + "/" + hash_in_hex(key) + ".kernel"; }

std::string read_file(const std::string& path) {
  std::string bytes;
  if (std::FILE* file = std::fopen(path.c_str(), "rbe")) {
    char part[1 << 14];
    while (!std::feof(file) && !std::ferror(file)) bytes.append(part, std::fread(part, 1, sizeof part, file));
    std::fclose(file);
  }
  return bytes;
}

}  // namespace

uint64_t hash_of(std::string_view bytes, uint64_t hash) {
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100'0000'01b3;
  return hash;
}

std::optional<binary> read_entry(const std::string& key) {
  if (folder().empty()) return {};
  const std::string file = read_file(path_of(key));
  if (file.size() <= key.size() + hash_digits || !file.starts_with(key + '\0')) return {};
  const std::string_view body(file.data(), file.size() - hash_digits);
  if (!file.ends_with(hash_in_hex(body))) return {};
  const std::string_view code = body.substr(key.size() + 1);
  const size_t zero = code.find('\0');
  return binary{std::string(code.substr(0, zero)), std::string(code.substr(zero + 1))};
}

void write_entry(const std::string& key, const binary& code) {
  if (folder().empty()) return;
  const std::string path = path_of(key);
  for (size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;)
    mkdir(path.substr(0, slash).c_str(), 0700);

  std::string file = key + '\0' + code.entry + '\0' + code.cubin;
  file += hash_in_hex(file);
  // Renaming is atomic, so other processes see a whole entry or none.
  std::string draft = path + ".XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return;
  const bool written = write(descriptor, file.data(), file.size()) == std::ssize(file);
  if (close(descriptor) != 0 || !written || std::rename(draft.c_str(), path.c_str()) != 0)
    unlink(draft.c_str());
}

}  // namespace impel::jit

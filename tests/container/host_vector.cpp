// What only host_vector must hold: types that own things, throw or cannot be copied.
#include <any>
#include <memory_resource>
#include <ranges>
#include <set>
#include <support/data.hpp>

namespace {

using impel::host_vector;

/// Knows which objects exist, and throws from the copy at which `fuse` runs out.
struct fragile {
  static inline std::set<const fragile*> alive;
  static inline int fuse = -1;
  int value;

  fragile(int number) : value(number) { alive.insert(this); }
  fragile(const fragile& other) : value(other.value) {
    EXPECT_TRUE(alive.contains(&other));
    if (fuse-- == 0) throw std::runtime_error("copy");
    EXPECT_TRUE(alive.insert(this).second);
  }
  fragile& operator=(const fragile&) = default;
  ~fragile() { EXPECT_EQ(alive.erase(this), 1u); }
  bool operator==(const fragile&) const = default;
};

TEST(HostVector, FailedGrowthChangesNothingAndLeaksNothing) {
  using vector = host_vector<fragile>;
  const auto attempt = [](auto grow, const vector& grown) {
    vector v{1, 2, 3};
    const vector before = v;
    const size_t objects = fragile::alive.size();
    int failures = 0;
    for (; fragile::fuse = failures, !test::message_of<std::runtime_error>([&] { grow(v); }).empty();
         ++failures) {
      ASSERT_TRUE(v == before);
      ASSERT_EQ(fragile::alive.size(), objects);
    }
    fragile::fuse = -1;
    EXPECT_GE(failures, 3);
    EXPECT_TRUE(v == grown);
  };
  attempt([](vector& v) { v.reserve(9); }, {1, 2, 3});
  attempt([](vector& v) { v.push_back(v[0]); }, {1, 2, 3, 1});
  attempt([](vector& v) { v.insert(v.begin() + 1, 2, v[2]); }, {1, 3, 3, 2, 3});
  attempt([](vector& v) { v.assign(4, v[1]); }, {2, 2, 2, 2});
  EXPECT_TRUE(fragile::alive.empty());
}

TEST(HostVector, EditsInPlaceBalanceConstructorsAndDestructors) {
  {
    host_vector<fragile> v{1, 2, 3};
    v.reserve(20);
    v.insert(v.begin(), 2, v[2]);
    v.insert(v.begin() + 3, v.begin(), v.end());
    v.erase(v.begin(), v.begin() + 4);
    v.assign(v.rbegin(), v.rend() - 1);
    v.resize(4, 0);
    EXPECT_TRUE((v == host_vector<fragile>{3, 2, 3, 2}));
    EXPECT_EQ(fragile::alive.size(), 4u);
  }
  EXPECT_TRUE(fragile::alive.empty());
}

TEST(HostVector, HoldsTypesThatCannotBeCopiedOrAssigned) {
  host_vector<std::unique_ptr<int>> owners(2);
  owners.insert(owners.begin() + 1, std::make_unique<int>(7));
  owners.erase(owners.begin());
  EXPECT_TRUE(owners.size() == 2 && *owners[0] == 7 && owners[1] == nullptr);

  struct labelled {
    const std::string label;
  };
  host_vector<labelled> labels;
  labels.emplace_back("a"), labels.resize(3, impel::no_init);
  EXPECT_EQ(labels[0].label + labels[2].label, "a");

  const host_vector<std::atomic<int>> pinned(3);
  EXPECT_EQ(pinned[2], 0);
}

TEST(HostVector, HoldsIncompleteAndGreedyTypes) {
  struct node {
    host_vector<node> children;
  } root;
  root.children.resize(2), root.children[1].children.resize(3);
  EXPECT_EQ(node(root).children[1].children.size(), 3u);

  host_vector<std::any> things{1, 2.0};
  EXPECT_EQ(host_vector<std::any>(things).size(), 2u);
}

TEST(HostVector, FollowsAnAllocatorThatDoesNotPropagate) {
  using vector = host_vector<std::pmr::string, std::pmr::polymorphic_allocator<std::pmr::string>>;
  std::pmr::monotonic_buffer_resource one, two;
  vector a({"x", "y"}, &one), b(&two);
  b = std::move(a);
  EXPECT_EQ(b.get_allocator().resource(), &two);
  EXPECT_EQ(b[1].get_allocator().resource(), &two);
  const auto* memory = b.data();
  const vector c(std::move(b), &two);
  EXPECT_TRUE(c.data() == memory && c[1] == "y");
}

TEST(HostVector, TakesViews) {
  auto odd = std::views::iota(0, 6) | std::views::filter([](int i) { return i % 2 == 1; });
  host_vector<int> v(std::from_range, odd);
  v.append_range(std::views::iota(7) | std::views::take_while([](int i) { return i < 9; }));
  EXPECT_EQ(std::ranges::to<impel::device_vector<int>>(v).to_host(), (std::vector{1, 3, 5, 7, 8}));
}

}  // namespace

#include <iostream>
#include <numeric>
#include <vector>
using namespace std;
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    vector<long long> values(7);
    for (auto &value : values) cin >> value;
    cout << accumulate(values.begin(), values.end(), 0LL) << '\n';
}

#include <bits/stdc++.h>
using namespace std;

int main() {
    long long n;
    vector<long long> f(6);
    cin >> n;
    for (auto &face : f) cin >> face;
    vector<long long> low = {min(f[0], f[5]), min(f[1], f[4]), min(f[2], f[3])};
    sort(low.begin(), low.end());
    long long m = n - 2, two = low[0] + low[1];
    if (n == 1) cout << accumulate(f.begin(), f.end(), 0LL) - *max_element(f.begin(), f.end()) << '\n';
    else cout << 4 * (two + low[2]) + (8 * m + 4) * two + (4 * m + 5 * m * m) * low[0] << '\n';
}

#include <bits/stdc++.h>
using namespace std;

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        vector<int> values(7);
        for (int &value : values) cin >> value;
        cout << accumulate(values.begin(), values.end(), 0) << '\n';
    }
}

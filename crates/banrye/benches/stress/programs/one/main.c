#include <stdio.h>
#include <stdlib.h>

static int least(int a, int b) { return a < b ? a : b; }

int main(void) {
    long long n;
    int f[6], sum = 0, most = 0, fewest = 50;
    scanf("%lld", &n);
    for (int i = 0; i < 6; i++) {
        scanf("%d", &f[i]);
        sum += f[i];
        most = -least(-most, -f[i]);
        fewest = least(fewest, f[i]);
    }
    int a = least(f[0], f[5]), b = least(f[1], f[4]), c = least(f[2], f[3]);
    long long m = n - 2, three = a + b + c, two = least(a + b, least(a + c, b + c));
    long long total = 4 * three + (8 * m + 4) * two + (4 * m + 5 * m * m) * fewest;
    printf("%lld\n", n == 1 ? sum - most : total);
    return 0;
}

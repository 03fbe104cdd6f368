#include <stdio.h>

int main(void) {
    int cases, value;
    scanf("%d", &cases);
    while (cases--) {
        int sum = 0;
        for (int i = 0; i < 7; i++) scanf("%d", &value), sum += value;
        printf("%d\n", sum);
    }
    return 0;
}

import java.util.Arrays;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long n = in.nextLong(), m = n - 2;
        long[] f = new long[6], low = new long[3];
        for (int i = 0; i < 6; i++) f[i] = in.nextLong();
        for (int i = 0; i < 3; i++) low[i] = Math.min(f[i], f[5 - i]);
        Arrays.sort(f);
        Arrays.sort(low);
        long stack = 4 * (low[0] + low[1] + low[2]) + (8 * m + 4) * (low[0] + low[1]) + (4 * m + 5 * m * m) * low[0];
        System.out.println(n == 1 ? f[0] + f[1] + f[2] + f[3] + f[4] : stack);
    }
}

import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        StringBuilder out = new StringBuilder();
        for (int cases = in.nextInt(); cases > 0; cases--) {
            int sum = 0;
            for (int i = 0; i < 7; i++) sum += in.nextInt();
            out.append(sum).append('\n');
        }
        System.out.print(out);
    }
}

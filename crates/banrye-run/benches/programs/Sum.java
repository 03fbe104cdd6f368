import java.io.*;
import java.util.*;

public class Sum {
    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer words = new StringTokenizer(reader.readLine());
        long sum = 0;
        while (words.hasMoreTokens()) sum += Long.parseLong(words.nextToken());
        System.out.println(sum + "");
    }
}

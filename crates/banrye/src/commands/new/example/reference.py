"""The right answer, found the simplest way. It may be slow."""


def main() -> None:
    input()
    print(sum(map(int, input().split())))


main()

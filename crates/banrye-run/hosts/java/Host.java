package banrye;

final class Host {
}

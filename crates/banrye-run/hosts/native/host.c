typedef int banrye_host;

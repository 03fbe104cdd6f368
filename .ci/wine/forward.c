/* A Windows command that runs the Linux command TOOL, so that a cross compiler can stand in for MinGW's.
 * Wine can start a Linux program but cannot wait for one, so a shell leaves the result in files. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef char *(*to_unix_name)(const WCHAR *);

static void put_quoted(FILE *script, const char *word) {
    (void)fputs(" '", script);
    for (; *word; word++) {
        (void)(*word == '\'' ? fputs("'\\''", script) : fputc(*word, script));
    }
    (void)fputc('\'', script);
}

/* Writes an argument, with its path in Linux's spelling if it is one. */
static void put_argument(FILE *script, const WCHAR *argument) {
    const FARPROC found = GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
    const char *path = wcschr(argument, L'\\') ? ((to_unix_name)(void (*)(void))found)(argument) : NULL;
    char plain[4096];
    WideCharToMultiByte(CP_UTF8, 0, argument, -1, plain, sizeof plain, NULL, NULL);
    put_quoted(script, path ? path : plain);
}

/* Prints what the tool said, and gives its exit code, which comes last, after a zero byte. */
static int pass_on(const WCHAR *name) {
    FILE *said = _wfopen(name, L"rb");
    if (!said) {
        return 1;
    }
    for (int letter = fgetc(said); letter > 0; letter = fgetc(said)) {
        (void)putchar(letter);
    }
    char digits[8];
    const long status = fgets(digits, sizeof digits, said) ? strtol(digits, NULL, 10) : 1;
    (void)fclose(said);
    return (int)status;
}

int wmain(int count, WCHAR **arguments);
int wmain(int count, WCHAR **arguments) {
    WCHAR folder[MAX_PATH];
    WCHAR name[MAX_PATH];
    WCHAR result[MAX_PATH + 8];
    WCHAR here[MAX_PATH];
    WCHAR command[MAX_PATH + 8];
    GetTempPathW(MAX_PATH, folder);
    GetTempFileNameW(folder, L"fwd", 0, name);
    GetCurrentDirectoryW(MAX_PATH, here);
    wsprintfW(result, L"%s.done", name);
    FILE *script = _wfopen(name, L"wb");
    if (!script) {
        return 1;
    }
    (void)fputs("me=\"$PWD/$0\"; cd", script);
    put_argument(script, here);
    (void)fputs("\n{ env -i PATH=/usr/bin:/bin LC_ALL=C " TOOL, script);
    for (int place = 1; place < count; place++) {
        put_argument(script, arguments[place]);
    }
    (void)fputs("; printf '\\0%d' $?; } >\"$me.part\" 2>&1; mv \"$me.part\" \"$me.done\"\n", script);
    (void)fclose(script);

    /* Wine starts the shell in the script's folder, where the bare name is enough. */
    wsprintfW(command, L"sh %s", wcsrchr(name, L'\\') + 1);
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION process;
    if (!CreateProcessW(L"Z:\\bin\\sh", command, NULL, NULL, FALSE, 0, NULL, folder, &start, &process)) {
        return 1;
    }
    while (GetFileAttributesW(result) == INVALID_FILE_ATTRIBUTES) {
        Sleep(5);
    }
    return pass_on(result);
}

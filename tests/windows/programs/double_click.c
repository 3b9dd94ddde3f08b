// Runs a command line as Explorer does, with no console and no standard streams, and exits with
// its status.
#include <windows.h>

int main(int argc, char **argv) {
    STARTUPINFOA startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION process;
    DWORD status = 127;
    FreeConsole();
    if (argc == 2 && CreateProcessA(NULL, argv[1], NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                                    &startup, &process)) {
        WaitForSingleObject(process.hProcess, INFINITE);
        GetExitCodeProcess(process.hProcess, &status);
    }
    return (int)status;
}

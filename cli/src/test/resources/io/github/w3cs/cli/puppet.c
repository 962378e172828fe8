// A game for the tests of record and run. It does what its arguments say, and prints what happens to it.
#define COBJMACROS
#include <windows.h>
#include <d3d9.h>
#include <mmsystem.h>

__declspec(dllimport) int __getmainargs(int *count, char ***arguments, char ***environment, int expand, int *mode);

static HWND window;
static IDirect3DDevice9 *device;
static D3DPRESENT_PARAMETERS setup = {.SwapEffect = D3DSWAPEFFECT_DISCARD, .BackBufferFormat = D3DFMT_X8R8G8B8};
static HWAVEOUT out;
static int keyPressed;

static void print(const char *text) {
    DWORD written;
    WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), text, (DWORD)lstrlenA(text), &written, NULL);
}

static void printNumber(unsigned number) {
    if (number >= 10) printNumber(number / 10);
    print((char[]){(char)('0' + number % 10), 0});
}

static void report(const char *event, unsigned first, unsigned second) {
    print(event);
    print(" ");
    printNumber(first);
    print(" ");
    printNumber(second);
    print("\n");
}

static LRESULT CALLBACK hear(HWND from, UINT message, WPARAM word, LPARAM place) {
    if (message == WM_LBUTTONDOWN) report("click", LOWORD(place), HIWORD(place));
    if (message == WM_CHAR) report("char", (unsigned)word, 0);
    if (message == WM_KEYDOWN) keyPressed = (int)word;
    return DefWindowProcW(from, message, word, place);
}

static void place(int x, int y, int width, int height) {
    RECT outside = {x, y, x + width, y + height};
    SetWindowLongW(window, GWL_STYLE, WS_OVERLAPPEDWINDOW | WS_VISIBLE);
    AdjustWindowRect(&outside, WS_OVERLAPPEDWINDOW, FALSE);
    SetWindowPos(window, HWND_TOP, outside.left, outside.top, outside.right - outside.left,
                 outside.bottom - outside.top, SWP_FRAMECHANGED | SWP_SHOWWINDOW);
}

static void reset(BOOL windowed, UINT width, UINT height) {
    setup.Windowed = windowed;
    setup.BackBufferWidth = width;
    setup.BackBufferHeight = height;
    if (FAILED(IDirect3DDevice9_Reset(device, &setup))) ExitProcess(90);
}

static void openWindow(void) {
    WNDCLASSW kind = {.lpfnWndProc = hear, .hCursor = LoadCursorA(NULL, IDC_CROSS), .lpszClassName = L"puppet"};
    RegisterClassW(&kind);
    window = CreateWindowExW(0, L"puppet", L"puppet", 0, 0, 0, 0, 0, NULL, NULL, NULL, NULL);
    place(120, 90, 320, 240);
}

// A square wave of 480 Hz, for ever.
static void hum(void) {
    static short samples[4800];
    static WAVEHDR block = {.lpData = (char *)samples, .dwBufferLength = sizeof samples, .dwLoops = ~0u,
                            .dwFlags = WHDR_BEGINLOOP | WHDR_ENDLOOP};
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 48000, 96000, 2, 16, 0};
    for (int i = 0; i < 4800; i++) samples[i] = i % 100 < 50 ? 12000 : -12000;
    if (waveOutOpen(&out, WAVE_MAPPER, &format, 0, 0, 0) != MMSYSERR_NOERROR) ExitProcess(91);
    waveOutPrepareHeader(out, &block, sizeof block);
    waveOutWrite(out, &block, sizeof block);
}

// Frame N is cleared to the colour N. F1 goes full screen, F2 to another window, and F3 ends the game.
static void play(unsigned frames) {
    openWindow();
    setup.Windowed = TRUE;
    IDirect3D9 *direct3d = ((IDirect3D9 * (WINAPI *)(UINT))(void *)GetProcAddress(LoadLibraryA("d3d9.dll"), "Direct3DCreate9"))(D3D_SDK_VERSION);
    if (FAILED(IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, window, D3DCREATE_HARDWARE_VERTEXPROCESSING, &setup,
                                       &device))) ExitProcess(92);
    for (unsigned frame = 1; frame <= frames && keyPressed != VK_F3; frame++) {
        if (keyPressed == VK_F1) reset(FALSE, 800, 600);
        if (keyPressed == VK_F2) reset(TRUE, 400, 300), place(700, 500, 400, 300);
        keyPressed = 0;
        for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE); DispatchMessageW(&message)) TranslateMessage(&message);
        IDirect3DDevice9_Clear(device, 0, NULL, D3DCLEAR_TARGET, 0xFF000000 | frame, 1, 0);
        IDirect3DDevice9_Present(device, NULL, NULL, NULL, NULL);
    }
}

static void startOpenGl(void) {
    PIXELFORMATDESCRIPTOR wanted = {.nSize = sizeof wanted, .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL};
    LoadLibraryA("opengl32.dll");
    openWindow();
    SetPixelFormat(GetDC(window), ChoosePixelFormat(GetDC(window), &wanted), &wanted);
}

static void launch(char *command) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (!CreateProcessA(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) ExitProcess(93);
}

static void echo(HANDLE from) {
    char text[256] = {0};
    DWORD count;
    ReadFile(from, text, sizeof text - 1, &count, NULL);
    print(text);
}

static void printVariable(const char *name) {
    char value[512] = {0};
    GetEnvironmentVariableA(name, value, sizeof value);
    print(value);
    print("\n");
}

static unsigned number(const char *digits) {
    unsigned value = 0;
    while (*digits) value = 10 * value + (unsigned)(*digits++ - '0');
    return value;
}

void mainCRTStartup(void);

void mainCRTStartup(void) {
    int count, mode = 0;
    char **words, **environment;
    __getmainargs(&count, &words, &environment, 0, &mode);
    for (int i = 1; i < count; i++) {
        const char *word = words[i];
        if (!lstrcmpA(word, "play")) play(number(words[++i]));
        else if (!lstrcmpA(word, "hum")) hum();
        else if (!lstrcmpA(word, "hush")) waveOutReset(out), waveOutClose(out);
        else if (!lstrcmpA(word, "opengl")) startOpenGl();
        else if (!lstrcmpA(word, "launch")) launch(words[++i]);
        else if (!lstrcmpA(word, "stdin")) echo(GetStdHandle(STD_INPUT_HANDLE));
        else if (!lstrcmpA(word, "cat")) echo(CreateFileA(words[++i], GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL));
        else if (!lstrcmpA(word, "env")) printVariable(words[++i]);
        else if (!lstrcmpA(word, "sleep")) Sleep(number(words[++i]));
        else if (!lstrcmpA(word, "crash")) *(volatile int *)(UINT_PTR)mode = 0;
        else if (!lstrcmpA(word, "exit")) ExitProcess(number(words[++i]));
        else print(word), print("\n");
    }
    ExitProcess(0);
}

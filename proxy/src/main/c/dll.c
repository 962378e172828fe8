/* d3d8.dll or d3d9.dll, as one translation unit. It wraps the real DLL of the same name and sends the game's calls to the
   JVM. It uses no C library but the system's memory functions, no thread and no floating-point arithmetic. */
#include "proxy.h"

#include "bytes.c"
#include "pipe.c"
#include "sizes.c"

#include "methods.h" /* generated from methods.txt */

#include "objects.c"

#include "buffers.c"
#include "images.c"

#include "copies.c"
#include "draws.c"

#include "devices.c"
#if D3D == 9
#include "queries.c"
#endif

static HMODULE this_module;

#define DLL_NAME L"\\d3d" DIGIT L".dll"

/* When this DLL is lent to the system folder, the real one waits in a subfolder. */
static HMODULE load_real(void) {
    static const WCHAR set_aside[] = L"\\.w3cs" DLL_NAME, usual[] = DLL_NAME;
    WCHAR path[2 * MAX_PATH];
    UINT length = GetEnvironmentVariableW(L"W3CS_REAL_D3D" DIGIT, path, ARRAYSIZE(path));
    if (length == 0 || length >= ARRAYSIZE(path)) {
        length = GetSystemDirectoryW(path, MAX_PATH);
        memcpy(path + length, set_aside, sizeof set_aside);
        if (GetFileAttributesW(path) == INVALID_FILE_ATTRIBUTES) {
            memcpy(path + length, usual, sizeof usual);
        }
    }
    HMODULE real = LoadLibraryW(path);
    return real == this_module ? NULL : real;
}

static method real_function(const char *name) {
    static HMODULE real;
    real = real ? real : load_real();
    return real ? (method)GetProcAddress(real, name) : NULL;
}

/* Wraps a new Direct3D object. With no JVM to talk to, the game gets the real one. */
static HRESULT wrap_direct3d(void *out, BOOL is_extended) {
    static BOOL has_tried, has_connected;
    /* Games unload Direct3D between probing it and using it, and the connection and its objects must stay. */
    HMODULE unused;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (WCHAR *)&lock, &unused);
    enter();
    if (!has_tried) {
        char value[2] = "";
        has_tried = TRUE;
        shows_on_host = GetEnvironmentVariableA("W3CS_SHOW", value, sizeof value) == 1 && value[0] == '1';
        has_connected = pipe_open(TABLE_CHECKSUM);
    }
    leave();
    struct object **wrapper = out;
    HRESULT result = has_connected ? wrap(NULL, wrapper, KIND_Direct3D, TRUE) : D3D_OK;
    if (has_connected && *wrapper) {
        (*wrapper)->display.is_extended = is_extended;
    }
    return result;
}

#define REAL(name) ((__typeof__(&name))real_function(#name))
#define FORWARD(type, name, parameters, arguments)         \
    type WINAPI name parameters {                          \
        return REAL(name) ? REAL(name) arguments : (type)0; \
    }

FORWARD(void, DebugSetMute, (void), ())

#if D3D == 8
FORWARD(HRESULT, D3D8GetSWInfo, (void), ())
FORWARD(HRESULT, ValidatePixelShader, (void *code, void *caps, BOOL explains, void *errors), (code, caps, explains, errors))
FORWARD(HRESULT, ValidateVertexShader, (void *code, void *declaration, void *caps, BOOL explains, void *errors),
        (code, declaration, caps, explains, errors))

IDirect3D8 *WINAPI Direct3DCreate8(UINT sdk_version) {
    IDirect3D8 *direct3d = REAL(Direct3DCreate8) ? REAL(Direct3DCreate8)(sdk_version) : NULL;
    wrap_direct3d(&direct3d, FALSE);
    return direct3d;
}
#else
FORWARD(void *, Direct3DShaderValidatorCreate9, (void), ())

/* These serve a profiler, and games call them around every draw. */
int WINAPI D3DPERF_BeginEvent(D3DCOLOR color, const WCHAR *name) {
    (void)color, (void)name;
    return 0;
}

int WINAPI D3DPERF_EndEvent(void) {
    return 0;
}

void WINAPI D3DPERF_SetMarker(D3DCOLOR color, const WCHAR *name) {
    (void)color, (void)name;
}

void WINAPI D3DPERF_SetRegion(D3DCOLOR color, const WCHAR *name) {
    (void)color, (void)name;
}

FORWARD(DWORD, D3DPERF_GetStatus, (void), ())
FORWARD(BOOL, D3DPERF_QueryRepeatFrame, (void), ())
FORWARD(void, D3DPERF_SetOptions, (DWORD options), (options))

IDirect3D9 *WINAPI Direct3DCreate9(UINT sdk_version) {
    IDirect3D9 *direct3d = REAL(Direct3DCreate9) ? REAL(Direct3DCreate9)(sdk_version) : NULL;
    wrap_direct3d(&direct3d, FALSE);
    return direct3d;
}

HRESULT WINAPI Direct3DCreate9Ex(UINT sdk_version, IDirect3D9Ex **out) {
    HRESULT result = REAL(Direct3DCreate9Ex) ? REAL(Direct3DCreate9Ex)(sdk_version, out) : D3DERR_NOTAVAILABLE;
    return FAILED(result) ? result : wrap_direct3d(out, TRUE);
}
#endif

BOOL WINAPI DllMainCRTStartup(HINSTANCE module, DWORD reason, void *reserved) {
    (void)reserved;
    if (reason == DLL_PROCESS_ATTACH) {
        this_module = module;
        DisableThreadLibraryCalls(module);
        InitializeCriticalSection(&lock);
    }
    return TRUE;
}

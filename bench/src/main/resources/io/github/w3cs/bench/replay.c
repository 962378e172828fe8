// The game of the host benchmark: it makes the Direct3D 9 calls of a script, which ReplayProgram writes.
// Usage: replay SCRIPT MOMENTS present|idle|pixels WIDTH HEIGHT FPS WARM-UP FRAMES
// A call is its op, its number of words and of bytes, the words, and the bytes padded to a word.
// The script is an opening and a loop, each of which ends in LOOP.
#define COBJMACROS
#include <windows.h>
#include <d3d9.h>
#include <stdlib.h>

enum { LOOP, CREATE_TEXTURE, CREATE_BUFFER, UPLOAD, FILL, SET_TEXTURE, SET_VERTICES, CLEAR, DRAW, BEGIN_SCENE, PRESENT,
       RENDER, STAGE, SAMPLER, TRANSFORM, MATERIAL, LIGHT, LIGHT_ENABLE, VIEWPORT, SCISSOR };
enum { MOST_RESOURCES = 1 << 20, TICKS_A_MILLISECOND = 10000, MILLIS_FOR_THE_LAST_LOOK = 2000 };

__declspec(dllimport) int __getmainargs(int *count, char ***arguments, char ***environment, int expand, int *mode);

static IDirect3DDevice9 *device;
static void *resources[MOST_RESOURCES];
static BOOL idle;

static void say(DWORD stream, const void *bytes, DWORD count) {
    DWORD written;
    WriteFile(GetStdHandle(stream), bytes, count, &written, NULL);
}

static void need(BOOL holds) {
    if (!holds) say(STD_ERROR_HANDLE, "a call failed\n", 14), ExitProcess(1);
}

static void *allocate(SIZE_T bytes) {
    void *memory = VirtualAlloc(NULL, bytes, MEM_COMMIT, PAGE_READWRITE);
    need(memory != NULL);
    return memory;
}

static LONGLONG now(void) {
    LONGLONG ticks;
    GetSystemTimePreciseAsFileTime((FILETIME *)&ticks);
    return ticks;
}

static void createBuffer(const DWORD *w) {
    DWORD usage = D3DUSAGE_WRITEONLY | (w[2] ? D3DUSAGE_DYNAMIC : 0);
    D3DPOOL pool = w[2] ? D3DPOOL_DEFAULT : D3DPOOL_MANAGED;
    void *made = &resources[w[0]];
    need(SUCCEEDED(w[3] ? IDirect3DDevice9_CreateIndexBuffer(device, w[1], usage, w[3], pool, made, NULL)
                        : IDirect3DDevice9_CreateVertexBuffer(device, w[1], usage, 0, pool, made, NULL)));
}

// Direct3D refuses a compressed texture that is not whole blocks, and its draws then have none.
static void upload(IDirect3DTexture9 *texture, UINT level, DWORD rowBytes, const BYTE *bytes, DWORD count) {
    D3DLOCKED_RECT locked;
    if (!texture) return;
    need(SUCCEEDED(IDirect3DTexture9_LockRect(texture, level, &locked, NULL, 0)));
    for (DWORD row = 0; row < count / rowBytes; row++) {
        memcpy((BYTE *)locked.pBits + row * locked.Pitch, bytes + row * rowBytes, rowBytes);
    }
    IDirect3DTexture9_UnlockRect(texture, level);
}

// An index buffer has these two methods in the same places.
static void fill(IDirect3DVertexBuffer9 *buffer, DWORD offset, DWORD flags, const BYTE *bytes, DWORD count) {
    void *locked;
    need(SUCCEEDED(IDirect3DVertexBuffer9_Lock(buffer, offset, count, &locked, flags)));
    memcpy(locked, bytes, count);
    IDirect3DVertexBuffer9_Unlock(buffer);
}

static void draw(const DWORD *w) {
    if (w[0]) IDirect3DDevice9_SetIndices(device, resources[w[0]]);
    if (idle) return;
    need(SUCCEEDED(w[0] ? IDirect3DDevice9_DrawIndexedPrimitive(device, w[1], -(INT)w[4], w[4], w[5], w[3], w[2])
                        : IDirect3DDevice9_DrawPrimitive(device, w[1], 0, w[2])));
}

static void call(DWORD op, const DWORD *w, const BYTE *bytes, DWORD count) {
    const void *value = w + 2;
    switch (op) {
    case CREATE_TEXTURE:
        IDirect3DDevice9_CreateTexture(device, w[1], w[2], w[3], 0, w[4], D3DPOOL_MANAGED, (void *)&resources[w[0]], NULL);
        break;
    case CREATE_BUFFER: createBuffer(w); break;
    case UPLOAD: upload(resources[w[0]], w[1], w[2], bytes, count); break;
    case FILL: fill(resources[w[0]], w[1], w[2], bytes, count); break;
    case SET_TEXTURE: IDirect3DDevice9_SetTexture(device, w[1], resources[w[0]]); break;
    case SET_VERTICES:
        IDirect3DDevice9_SetFVF(device, w[3]);
        IDirect3DDevice9_SetStreamSource(device, 0, resources[w[0]], w[1], w[2]);
        break;
    case CLEAR: if (!idle) IDirect3DDevice9_Clear(device, 0, NULL, w[0], w[1], *(const float *)value, w[3]); break;
    case DRAW: draw(w); break;
    case BEGIN_SCENE: IDirect3DDevice9_BeginScene(device); break;
    case PRESENT: IDirect3DDevice9_EndScene(device); break;
    case RENDER: IDirect3DDevice9_SetRenderState(device, w[1], w[2]); break;
    case STAGE: IDirect3DDevice9_SetTextureStageState(device, w[0], w[1], w[2]); break;
    case SAMPLER: IDirect3DDevice9_SetSamplerState(device, w[0], w[1], w[2]); break;
    case TRANSFORM: IDirect3DDevice9_SetTransform(device, w[1], value); break;
    case MATERIAL: IDirect3DDevice9_SetMaterial(device, value); break;
    case LIGHT: IDirect3DDevice9_SetLight(device, w[1], value); break;
    case LIGHT_ENABLE: IDirect3DDevice9_LightEnable(device, w[1], w[2]); break;
    case VIEWPORT: IDirect3DDevice9_SetViewport(device, value); break;
    case SCISSOR: IDirect3DDevice9_SetScissorRect(device, value); break;
    }
}

// Makes the calls of the next frame, up to its Present.
static void playFrame(const DWORD **script) {
    static const DWORD *loop;
    for (DWORD op = LOOP; op != PRESENT;) {
        const DWORD *head = *script, *bytes = head + 3 + head[1];
        op = head[0];
        *script = bytes + (head[2] + 3) / 4;
        if (op == LOOP) *script = loop = loop ? loop : *script;
        call(op, head + 3, (const BYTE *)bytes, head[2]);
    }
}

static void writePixels(UINT width, UINT height) {
    static IDirect3DSurface9 *target, *copy;
    D3DLOCKED_RECT locked;
    if (!target) {
        IDirect3DDevice9_GetRenderTarget(device, 0, &target);
        IDirect3DDevice9_CreateOffscreenPlainSurface(device, width, height, D3DFMT_X8R8G8B8, D3DPOOL_SYSTEMMEM, &copy, NULL);
    }
    need(SUCCEEDED(IDirect3DDevice9_GetRenderTargetData(device, target, copy)));
    need(SUCCEEDED(IDirect3DSurface9_LockRect(copy, &locked, NULL, D3DLOCK_READONLY)) && locked.Pitch == 4 * (INT)width);
    say(STD_OUTPUT_HANDLE, locked.pBits, 4 * width * height);
    IDirect3DSurface9_UnlockRect(copy);
}

static const DWORD *load(const char *name) {
    HANDLE file = CreateFileA(name, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    DWORD size = GetFileSize(file, NULL);
    DWORD *script = allocate(size);
    need(ReadFile(file, script, size, &size, NULL));
    return script;
}

void mainCRTStartup(void) {
    int count, unused = 0;
    char **words, **environment;
    __getmainargs(&count, &words, &environment, 0, &unused);
    need(count == 9);
    const DWORD *script = load(words[1]);
    BOOL presents = words[3][1] == 'r';
    idle = words[3][0] == 'i';
    int width = atoi(words[4]), height = atoi(words[5]), fps = atoi(words[6]), warmUp = atoi(words[7]), frames = atoi(words[8]);

    HWND window = CreateWindowExA(0, "static", "replay", WS_POPUP | WS_VISIBLE, 0, 0, width, height, NULL, NULL, NULL, NULL);
    D3DPRESENT_PARAMETERS setup = {.BackBufferFormat = D3DFMT_X8R8G8B8, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE,
                                   .EnableAutoDepthStencil = TRUE, .AutoDepthStencilFormat = D3DFMT_D24S8};
    need(SUCCEEDED(IDirect3D9_CreateDevice(Direct3DCreate9(D3D_SDK_VERSION), 0, D3DDEVTYPE_HAL, window,
                                           D3DCREATE_HARDWARE_VERTEXPROCESSING, &setup, &device)));
    struct { LONGLONG start, present, end; } *moments = allocate(sizeof *moments * frames);
    LONGLONG due = now();
    for (int frame = -warmUp; frame < frames; frame++) {
        int at = frame < 0 ? 0 : frame;
        if (frame == 0) say(STD_ERROR_HANDLE, "go\n", 3);
        for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);) DispatchMessageA(&message);
        moments[at].start = now();
        playFrame(&script);
        moments[at].present = now();
        if (presents) IDirect3DDevice9_Present(device, NULL, NULL, NULL, NULL);
        else if (!idle) writePixels(width, height);
        LONGLONG end = moments[at].end = now();
        // It keeps its own pace, so that no wait is counted as the time of Present.
        due += fps ? 1000 * TICKS_A_MILLISECOND / fps : 0;
        if (due > end) Sleep((DWORD)(due - end) / TICKS_A_MILLISECOND);
        else due = end;
    }
    DWORD written;
    WriteFile(CreateFileA(words[2], GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL), moments, (DWORD)sizeof *moments * frames,
              &written, NULL);
    say(STD_ERROR_HANDLE, "done\n", 5);
    Sleep(MILLIS_FOR_THE_LAST_LOOK);
    ExitProcess(0);
}

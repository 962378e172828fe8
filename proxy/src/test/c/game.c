/* A Windows program that does what games do to Direct3D, a frame for each habit. D3D is 8 or 9.
   The variable SCENE picks what it does. It leaves a status in a file: 0, or the line of the check that failed. */
#include <windows.h>
#if D3D == 8
#include <d3d8.h>
#define TYPE(name) IDirect3D##name##8
#define ONLY_9(...)
#define SET_SAMPLER(state, value) CALL(device, SetTextureStageState, 0, D3DTSS_##state, value)
#define SetFVF SetVertexShader
#else
#include <d3d9.h>
#define TYPE(name) IDirect3D##name##9
#define ONLY_9(...) __VA_ARGS__
#define SET_SAMPLER(state, value) CALL(device, SetSamplerState, 0, D3DSAMP_##state, value)
#endif

#define CHECK(condition) ((condition) ? (void)0 : (report(__LINE__), ExitProcess(1)))
#define CALL(object, method, ...) CHECK(SUCCEEDED((object)->lpVtbl->method(object, ##__VA_ARGS__)))
#define RELEASE(object) (object)->lpVtbl->Release(object)

#define SIZE 64
#define RED 0xFFFF0000
#define GREEN 0xFF00FF00
#define BLUE 0xFF0000FF
#define YELLOW 0xFFFFFF00
#define WHITE 0xFFFFFFFF

struct vertex {
    float x, y, z, w;
    DWORD color;
    float u, v;
};

static TYPE() *direct3d;
static TYPE(Device) *device;
static D3DPRESENT_PARAMETERS parameters;

/* An exit status has only 8 bits, and is lost when Wine's server kills a process that is slow to exit. */
static void report(DWORD status) {
    HANDLE file = CreateFileA("status", GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
    DWORD written;
    WriteFile(file, &status, sizeof status, &written, NULL);
}

static void set_quad(struct vertex *quad, int left, int top, int edge, DWORD color) {
    for (int i = 0; i < 4; i++) {
        int right = i % 2, down = i / 2;
        quad[i] = (struct vertex){(float)(left + right * edge) - 0.5f, (float)(top + down * edge) - 0.5f, 0.5f, 1, color,
                                  (float)right, (float)down};
    }
}

static void draw_quad(int left, int top, int edge, DWORD color) {
    struct vertex quad[4];
    set_quad(quad, left, top, edge, color);
    CALL(device, DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, quad, sizeof *quad);
}

static void draw_texture(TYPE(Texture) *texture, int left, int top, int edge) {
    CALL(device, SetTexture, 0, (void *)texture);
    draw_quad(left, top, edge, WHITE);
    CALL(device, SetTexture, 0, NULL);
}

static void fill(void *texels, int count, DWORD color) {
    for (int i = 0; i < count; i++) {
        ((DWORD *)texels)[i] = color;
    }
}

static TYPE(Texture) *create_texture(UINT edge, UINT levels, DWORD usage, D3DPOOL pool) {
    TYPE(Texture) *texture;
    CALL(device, CreateTexture, edge, edge, levels, usage, D3DFMT_A8R8G8B8, pool, &texture ONLY_9(, NULL));
    return texture;
}

static TYPE(Texture) *plain_texture(D3DPOOL pool, DWORD color) {
    TYPE(Texture) *texture = create_texture(4, 1, 0, pool);
    D3DLOCKED_RECT locked;
    CALL(texture, LockRect, 0, &locked, NULL, 0);
    fill(locked.pBits, 16, color);
    CALL(texture, UnlockRect, 0);
    return texture;
}

static TYPE(VertexBuffer) *bind_new_vertices(UINT count, DWORD usage) {
    TYPE(VertexBuffer) *buffer;
    CALL(device, CreateVertexBuffer, count * sizeof(struct vertex), usage, 0, D3DPOOL_DEFAULT, &buffer ONLY_9(, NULL));
    CALL(device, SetStreamSource, 0, buffer ONLY_9(, 0), sizeof(struct vertex));
    return buffer;
}

static void write_quad(TYPE(VertexBuffer) *buffer, int left, int top, DWORD color) {
    struct vertex *quad;
    CALL(buffer, Lock, 0, 0, (void *)&quad, 0);
    set_quad(quad, left, top, 32, color);
    CALL(buffer, Unlock);
}

static DWORD read_pixel(int x, int y) {
    TYPE(Surface) *target, *copy;
    D3DLOCKED_RECT locked;
    CALL(device, GetRenderTarget, ONLY_9(0,) &target);
#if D3D == 8
    CALL(device, CreateImageSurface, SIZE, SIZE, D3DFMT_X8R8G8B8, &copy);
    CALL(device, CopyRects, target, NULL, 0, copy, NULL);
#else
    CALL(device, CreateOffscreenPlainSurface, SIZE, SIZE, D3DFMT_X8R8G8B8, D3DPOOL_SYSTEMMEM, &copy, NULL);
    CALL(device, GetRenderTargetData, target, copy);
#endif
    CALL(copy, LockRect, &locked, NULL, D3DLOCK_READONLY);
    DWORD pixel = ((DWORD *)((BYTE *)locked.pBits + y * locked.Pitch))[x];
    CALL(copy, UnlockRect);
    RELEASE(copy);
    RELEASE(target);
    return pixel | 0xFF000000;
}

static void frame(void (*draw)(void)) {
    CALL(device, SetRenderState, D3DRS_LIGHTING, FALSE);
    CALL(device, SetFVF, D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1);
    CALL(device, Clear, 0, NULL, D3DCLEAR_TARGET, YELLOW, 1, 0);
    CALL(device, BeginScene);
    draw();
    CALL(device, EndScene);
    CALL(device, Present, NULL, NULL, NULL, NULL);
}

/* Each of these leaves the quarters red, green, blue and yellow. */

static void ordinary_draws(void) {
    TYPE(VertexBuffer) *buffer = bind_new_vertices(4, D3DUSAGE_WRITEONLY);
    write_quad(buffer, 0, 0, RED);
    CALL(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
    CHECK(RELEASE(buffer) == 0);

    struct vertex vertices[5];
    WORD indices[] = {1, 2, 3, 4};
    set_quad(vertices + 1, 32, 0, 32, GREEN);
    CALL(device, DrawIndexedPrimitiveUP, D3DPT_TRIANGLESTRIP, 1, 4, 2, indices, D3DFMT_INDEX16, vertices, sizeof *vertices);

    TYPE(Texture) *texture = plain_texture(D3DPOOL_MANAGED, BLUE);
    CALL(device, SetTexture, 0, (void *)texture);
    CHECK(RELEASE(texture) == 0); /* it is bound, so it lives on */
    draw_quad(0, 32, 32, WHITE);
    CALL(device, SetTexture, 0, NULL);
}

static void locks_that_lie(void) {
    TYPE(VertexBuffer) *ring = bind_new_vertices(4096, D3DUSAGE_DYNAMIC);
    struct vertex *vertices;
    CALL(ring, Lock, 0, 1, (void *)&vertices, D3DLOCK_READONLY);
    set_quad(vertices + 2000, 0, 0, 32, RED);
    CALL(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, 2000, 2); /* while it is locked */
    set_quad(vertices + 2000, 32, 0, 32, GREEN);
    CALL(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, 2000, 2);
    CALL(ring, Unlock);
    set_quad(vertices + 3000, 0, 32, 32, BLUE); /* after the unlock */

    TYPE(IndexBuffer) *buffer;
    WORD *indices;
    CALL(device, CreateIndexBuffer, 8, 0, D3DFMT_INDEX16, D3DPOOL_MANAGED, &buffer ONLY_9(, NULL));
    CALL(buffer, Lock, 0, 0, (void *)&indices, 0);
    for (WORD i = 0; i < 4; i++) {
        indices[i] = 2000 + i;
    }
    CALL(buffer, Unlock);
    /* The range of vertices that it announces is wrong. */
#if D3D == 8
    CALL(device, SetIndices, buffer, 1000);
    CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLESTRIP, 0, 1, 0, 2);
#else
    CALL(device, SetIndices, buffer);
    CALL(device, DrawIndexedPrimitive, D3DPT_TRIANGLESTRIP, 1000, 0, 1, 0, 2);
#endif
    RELEASE(buffer);
    RELEASE(ring);
}

static void texture_updates(void) {
    TYPE(Texture) *mipped = create_texture(64, 2, 0, D3DPOOL_MANAGED);
    D3DLOCKED_RECT locked;
    CALL(mipped, LockRect, 0, &locked, NULL, D3DLOCK_READONLY);
    fill(locked.pBits, 64 * 64, WHITE);
    fill((DWORD *)locked.pBits + 64 * 64, 32 * 32, GREEN); /* the second level, through the first one's pointer */
    CALL(mipped, UnlockRect, 0);
    SET_SAMPLER(MIPFILTER, D3DTEXF_POINT);
    draw_texture(mipped, 0, 0, 32);
    CHECK(read_pixel(8, 8) == GREEN);
    CALL(mipped, LockRect, 0, &locked, NULL, 0);
    CALL(mipped, UnlockRect, 0);
    fill((DWORD *)locked.pBits + 64 * 64, 32 * 32, RED); /* and after the unlock */
    draw_texture(mipped, 0, 0, 32);

    RECT part = {0, 0, 32, 32};
    CALL(mipped, LockRect, 0, &locked, &part, 0);
    for (int row = 0; row < 32; row++) {
        fill((BYTE *)locked.pBits + row * locked.Pitch, 32, GREEN);
    }
    CALL(mipped, UnlockRect, 0);
    draw_texture(mipped, 32, 0, 64);
    RELEASE(mipped);

    TYPE(Texture) *dynamic = create_texture(4, 1, D3DUSAGE_DYNAMIC, D3DPOOL_DEFAULT);
    for (int i = 0; i < 2; i++) {
        CALL(dynamic, LockRect, 0, &locked, NULL, D3DLOCK_DISCARD);
        fill(locked.pBits, 16, i ? YELLOW : WHITE);
        CALL(dynamic, UnlockRect, 0);
        draw_texture(dynamic, 32, 32, 32);
    }
    RELEASE(dynamic);

    TYPE(Texture) *staging = plain_texture(D3DPOOL_SYSTEMMEM, BLUE), *shown = create_texture(4, 1, 0, D3DPOOL_DEFAULT);
    CALL(device, UpdateTexture, (void *)staging, (void *)shown);
    draw_texture(shown, 0, 32, 32);
    RELEASE(staging);
    RELEASE(shown);
}

static void state_block_binds(void) {
    TYPE(VertexBuffer) *kept = bind_new_vertices(4, 0);
#if D3D == 8
    DWORD block;
#else
    IDirect3DStateBlock9 *block;
#endif
    CALL(device, CreateStateBlock, D3DSBT_ALL, &block);
    TYPE(VertexBuffer) *other = bind_new_vertices(4, 0);
    write_quad(other, 0, 0, RED);
    CALL(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
#if D3D == 8
    CALL(device, ApplyStateBlock, block);
    CALL(device, DeleteStateBlock, block);
#else
    CALL(block, Apply);
    RELEASE(block);
#endif
    write_quad(kept, 32, 0, GREEN);
    CALL(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
    write_quad(kept, 0, 32, BLUE);
    CALL(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, 0, 2);
    RELEASE(kept);
    RELEASE(other);
}

static void readbacks(void) {
#if D3D == 9
    IDirect3DQuery9 *query;
    DWORD count = 0;
    CALL(device, CreateQuery, D3DQUERYTYPE_OCCLUSION, &query);
    CALL(query, Issue, D3DISSUE_BEGIN);
    draw_quad(0, 0, 10, WHITE);
    CALL(query, Issue, D3DISSUE_END);
    while (query->lpVtbl->GetData(query, &count, sizeof count, D3DGETDATA_FLUSH) == S_FALSE) {
    }
    CHECK(count == 100);
    RELEASE(query);
#endif
    ordinary_draws();
    CHECK(read_pixel(40, 8) == GREEN && read_pixel(8, 40) == BLUE);
}

static DWORD WINAPI load_textures(void *out) {
    /* Together they are larger than the JVM's memory, so each must have ended there. */
    for (int i = 0; i < 100; i++) {
        TYPE(Texture) *texture = create_texture(2048, 1, 0, D3DPOOL_SCRATCH);
        CHECK(RELEASE(texture) == 0);
    }
    *(TYPE(Texture) **)out = create_texture(2048, 1, 0, D3DPOOL_MANAGED);
    return 0;
}

static void loader_thread(void) {
    TYPE(Texture) *loaded;
    HANDLE thread = CreateThread(NULL, 0, load_textures, &loaded, 0, NULL);
    ordinary_draws();
    WaitForSingleObject(thread, INFINITE);
    CALL(device, SetTexture, 1, (void *)loaded);
    CALL(device, SetTexture, 1, NULL);
    RELEASE(loaded);
}

static void unrecordable_calls(void) {
    float segments[] = {1, 1, 1, 1};
    D3DRECTPATCH_INFO patch = {.Width = 4, .Height = 4, .Stride = 4};
    CALL(device, DrawRectPatch, 0, segments, &patch);
    CALL(device, DrawRectPatch, 0, segments, &patch);
    CHECK(FAILED(device->lpVtbl->Clear(device, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_STENCIL, WHITE, 1, 0))); /* no stencil */
    ordinary_draws();
}

/* In a window the front buffer is the desktop, with the last frame at the window's place. */
static void check_front_buffer(void) {
    D3DDISPLAYMODE desktop;
    TYPE(Surface) *copy;
    D3DLOCKED_RECT locked;
    CALL(direct3d, GetAdapterDisplayMode, 0, &desktop);
#if D3D == 8
    CALL(device, CreateImageSurface, desktop.Width, desktop.Height, D3DFMT_A8R8G8B8, &copy);
    CALL(device, GetFrontBuffer, copy);
#else
    CALL(device, CreateOffscreenPlainSurface, desktop.Width, desktop.Height, D3DFMT_A8R8G8B8, D3DPOOL_SCRATCH, &copy, NULL);
    CALL(device, GetFrontBufferData, 0, copy);
#endif
    CALL(copy, LockRect, &locked, NULL, D3DLOCK_READONLY);
    DWORD *row = (DWORD *)((BYTE *)locked.pBits + 20 * locked.Pitch);
    CHECK(row[10 + 31] == RED && row[10 + 32] == GREEN);
    CALL(copy, UnlockRect);
    RELEASE(copy);
}

#if D3D == 9
static void planar_video(void) {
    IDirect3DSurface9 *video, *target;
    D3DLOCKED_RECT locked;
    CALL(device, CreateOffscreenPlainSurface, 16, 16, MAKEFOURCC('Y', 'V', '1', '2'), D3DPOOL_DEFAULT, &video, NULL);
    CALL(video, LockRect, &locked, NULL, 0);
    BYTE *y = locked.pBits, *v = y + 16 * locked.Pitch, *u = v + 4 * locked.Pitch;
    memset(y, 41, v - y); /* blue */
    memset(v, 110, u - v);
    memset(u, 240, u - v);
    CALL(video, UnlockRect);
    CALL(device, GetRenderTarget, 0, &target);
    CALL(device, StretchRect, video, NULL, target, NULL, D3DTEXF_POINT);
    CHECK((read_pixel(60, 60) & 0xFFFCFCFC) == (BLUE & 0xFFFCFCFC));
    RELEASE(target);
    RELEASE(video);
}

static void vendor_blocks(void) {
    IDirect3DTexture9 *texture;
    D3DLOCKED_RECT locked;
    CALL(device, CreateTexture, 8, 8, 1, 0, MAKEFOURCC('A', 'T', 'I', '1'), D3DPOOL_MANAGED, &texture, NULL);
    CALL(texture, LockRect, 0, &locked, NULL, 0);
    memset(locked.pBits, 0, 4 * 8);
    ((BYTE *)locked.pBits)[3 * 8] = 0xFF; /* the last block */
    CALL(texture, UnlockRect, 0);
    draw_texture(texture, 0, 0, SIZE);
    CHECK((read_pixel(60, 60) & RED) == RED && (read_pixel(4, 60) & RED) != RED);
    RELEASE(texture);
}
#endif

static void create_device(void) {
    parameters.BackBufferWidth = parameters.BackBufferHeight = 0; /* the window's size */
    CALL(direct3d, CreateDevice, 0, D3DDEVTYPE_HAL, parameters.hDeviceWindow,
         D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_MULTITHREADED, &parameters, &device);
}

static void habits(void) {
#if D3D == 9
    D3DCAPS9 caps;
    CALL(device, GetDeviceCaps, &caps);
    CHECK(caps.MaxUserClipPlanes == 6 && caps.PixelShaderVersion == D3DPS_VERSION(3, 0)); /* Wine has 8 planes */
#endif
    frame(ordinary_draws);
    frame(locks_that_lie);
    frame(texture_updates);
    frame(state_block_binds);
    frame(readbacks);
    frame(loader_thread);
    frame(unrecordable_calls);
    check_front_buffer();
    ONLY_9(planar_video(), vendor_blocks());

    CHECK(RELEASE(device) == 0);
    create_device();
    frame(ordinary_draws);

    TYPE(Texture) *cursor = create_texture(32, 1, 0, D3DPOOL_SYSTEMMEM);
    TYPE(Surface) *picture;
    D3DLOCKED_RECT locked;
    CALL(cursor, GetSurfaceLevel, 0, &picture);
    CALL(picture, LockRect, &locked, NULL, 0);
    fill(locked.pBits, 32 * 32, GREEN);
    CALL(picture, UnlockRect);
    parameters.BackBufferWidth = parameters.BackBufferHeight = 2 * SIZE;
    CALL(device, Reset, &parameters);
    CALL(device, SetCursorProperties, 3, 4, picture);
    device->lpVtbl->ShowCursor(device, TRUE);
    MoveWindow(parameters.hDeviceWindow, 50, 60, SIZE, SIZE, FALSE);
    frame(ordinary_draws);
}

void mainCRTStartup(void) {
    char scene[16] = "";
    GetEnvironmentVariableA("SCENE", scene, sizeof scene);
    parameters.hDeviceWindow = CreateWindowExA(0, "static", "game", WS_POPUP | WS_VISIBLE, 10, 20, SIZE, SIZE, 0, 0, 0, 0);
    parameters.BackBufferFormat = D3DFMT_X8R8G8B8;
    parameters.SwapEffect = D3DSWAPEFFECT_DISCARD;
    parameters.Windowed = TRUE;
#if D3D == 8
    CHECK((direct3d = Direct3DCreate8(D3D_SDK_VERSION)));
#else
    if (!lstrcmpA(scene, "extended")) {
        CHECK(SUCCEEDED(Direct3DCreate9Ex(D3D_SDK_VERSION, (void *)&direct3d)));
    } else {
        CHECK((direct3d = Direct3DCreate9(D3D_SDK_VERSION)));
    }
#endif
    create_device();
    if (!lstrcmpA(scene, "habits")) {
        habits();
    } else if (!lstrcmpA(scene, "extended")) {
        /* On 9Ex a reset keeps the default pool. */
        TYPE(Texture) *staging = plain_texture(D3DPOOL_SYSTEMMEM, BLUE), *kept = create_texture(4, 1, 0, D3DPOOL_DEFAULT);
        CALL(device, UpdateTexture, (void *)staging, (void *)kept);
        CALL(device, SetFVF, D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1);
        CALL(device, Reset, &parameters);
        draw_texture(kept, 0, 0, SIZE);
        CHECK(read_pixel(8, 8) == BLUE);
    } else if (!lstrcmpA(scene, "readbacks")) {
        frame(readbacks);
    } else {
        for (int i = 0; i < 20; i++) {
            frame(ordinary_draws);
        }
        if (!lstrcmpA(scene, "killed")) {
            ordinary_draws();
            report(3);
            TerminateProcess(GetCurrentProcess(), 3);
        }
    }
    report(0);
    ExitProcess(0);
}

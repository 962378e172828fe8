/* What the parts of the DLL share. D3D is 8 or 9. */
#define WIN32_LEAN_AND_MEAN
#include <winsock2.h>
#include <windows.h>
#include <mmsystem.h>
#include <stddef.h>
#include <string.h>

#if D3D == 8
#include <d3d8.h>
#define CAPS D3DCAPS8
#define DIGIT L"8"
#else
#include <d3d9.h>
#define CAPS D3DCAPS9
#define DIGIT L"9"
#endif

#define STREAMS 16

enum kind {
    KIND_Direct3D,
    KIND_Device,
    KIND_SwapChain,
    KIND_StateBlock,
    KIND_Query,
    KIND_VertexDeclaration,
    KIND_VertexShader,
    KIND_PixelShader,
    /* The rest are resources, which take private data. */
    KIND_Texture,
    KIND_CubeTexture,
    KIND_VolumeTexture,
    KIND_Surface,
    KIND_Volume,
    KIND_VertexBuffer,
    KIND_IndexBuffer,
    KINDS
};

typedef void (*method)(void);

struct range {
    UINT start, end;
};

/* Where frames are shown. */
struct output {
    HWND window;
    BOOL full_screen;
};

/* What a draw reads. State blocks change it behind our back, and the real device is then asked. */
struct bindings {
    BOOL known, recording, has_format;
    UINT stream_count; /* no later stream was ever set */
    struct stream {
        struct object *buffer;
        UINT offset, stride, frequency;
    } streams[STREAMS];
    struct object *indices;
    UINT base_vertex;
};

/* What the game holds in place of an object of the real Direct3D, which keeps the reference count. */
struct object {
    const method *methods;
    void *real; /* null in a device that has ended */
    UINT id;    /* its name to the JVM */
    enum kind kind;
    struct object *device;
    struct object *next_in_bucket;
    struct watcher {
        IUnknown unknown;
        LONG references;
        struct object *next_ended;
    } watcher;
    BOOL is_watched;
    BOOL is_found;      /* it was last returned by a getter, and not made by the game */
    UINT device_writes; /* how often the JVM alone has changed its content */
    union {
        struct {
            struct output output;
            BOOL is_extended;
            UINT last_clip_plane;
            struct bindings *bindings;
        } display; /* of a device or a swap chain */
        struct {
            BYTE *allocation, *memory, *sent;
            UINT size, index_format, locks, compared, seen_writes;
            BOOL is_volatile, is_dirty, was_sent;
        } buffer;
        struct {
            struct object *texture;
            UINT seen_writes, lock_flags;
            BOOL is_locked, has_lock_box;
            D3DBOX lock_box;
        } image;
        struct {
            enum { NEVER_LOCKED, WAITING, SENT } progress;
            UINT locks;
        } texture;
        struct {
            enum { IDLE, BEGUN, ENDED, COUNTED } progress;
            UINT count;
        } query;
    };
};

/* Whether the real Direct3D draws too. */
static BOOL shows_on_host;

/* One lock guards the pipe and all that the DLL remembers. It is not held while the real Direct3D may wait for a window. */
static CRITICAL_SECTION lock;

static inline void enter(void) {
    EnterCriticalSection(&lock);
}

static inline void leave(void) {
    LeaveCriticalSection(&lock);
}

/* Evaluates expressions under the lock, if a call has succeeded. */
#define RECORD_IF(result, ...) (SUCCEEDED(result) ? (enter(), __VA_ARGS__, leave()) : (void)0)

static inline void *allocate(size_t size) {
    return HeapAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, size);
}

static inline void deallocate(void *memory) {
    HeapFree(GetProcessHeap(), 0, memory);
}

static inline void *unwrap(struct object *object) {
    return object ? object->real : NULL;
}

/* For the generated code. */
static HRESULT wrap(struct object *parent, struct object **out, enum kind kind, BOOL is_new);
static UINT element_count(UINT primitive_type, UINT primitives);
static UINT index_bytes(UINT format);
static struct range index_range(const void *indices, UINT format, UINT count);
static UINT declaration_length(const void *declaration);
static UINT shader_bytes(const void *function);

/* For objects.c. */
static void forget_buffer(struct object *buffer);
static void forget_texture(struct object *texture);

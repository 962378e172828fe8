/* Clears and copies. Only the real Direct3D knows which it allows, and games choose their path by that. But without a GPU a
   copy is slow. So it makes each distinct copy once, and the same one is afterwards taken to succeed. */

#define KNOWN_COPIES 1024

enum operation { UPDATE = 1, READ_BACK, READ_FRONT, STRETCH, FILL, CLEAR };

struct copy {
    UINT operation, source, destination, filter;
    RECT from, to;
};

static struct copy known_copies[KNOWN_COPIES];

static struct copy copy_of(enum operation operation, struct object *source, const RECT *from, struct object *destination,
                           const RECT *to, UINT filter) {
    RECT all = {-1, -1, MAXLONG, MAXLONG};
    return (struct copy){operation, source ? source->id : 0, destination ? destination->id : 0, filter,
                         from ? *from : all, to ? *to : all};
}

static struct copy *slot_of(const struct copy *copy) {
    UINT words[sizeof *copy / sizeof(UINT)], hash = 0;
    memcpy(words, copy, sizeof words);
    for (UINT i = 0; i < ARRAYSIZE(words); i++) {
        hash = (hash + words[i]) * 0x9E3779B1u;
    }
    return &known_copies[(hash >> 16) % KNOWN_COPIES];
}

static BOOL is_locked(const struct object *object) {
    return object && object->kind == KIND_Surface && object->image.is_locked;
}

static BOOL is_known(const struct copy *copy, struct object *source, struct object *destination) {
    enter();
    BOOL known = !shows_on_host && !is_locked(source) && !is_locked(destination) && !memcmp(slot_of(copy), copy, sizeof *copy);
    leave();
    return known;
}

/* Sends a part of a surface that no lock sends: a plain one in system memory, or the game's own memory on 9Ex. */
static void send_if_unwatched(struct object *surface, const RECT *rect) {
    struct object *texture = surface->image.texture;
    D3DBOX box;
    if (describe(surface).pool != D3DPOOL_DEFAULT && (!texture || texture->texture.progress == NEVER_LOCKED)) {
        send_image(surface, box_of(rect, &box), 0);
    }
}

static void begin_copy(const struct copy *copy, struct object *destination) {
    *slot_of(copy) = *copy;
    send_waiting_textures();
    (is_texture(destination) ? destination : owner_of(destination))->device_writes++;
}

static void send_source_texture(struct object *texture) {
    if (texture->texture.progress == NEVER_LOCKED) {
        send_texture(texture);
    }
}

static BOOL is_in_pool(struct object *texture, UINT pool) {
    struct object *image = texture && is_texture(texture) ? image_of(texture, 0, 0) : NULL;
    return image && describe(image).pool == pool;
}

static HRESULT WINAPI Device_UpdateTexture(struct object *self, struct object *source, struct object *destination) {
    struct copy copy = copy_of(UPDATE, source, NULL, destination, NULL, 0);
    HRESULT result = is_known(&copy, source, destination) ? D3D_OK : real_Device_UpdateTexture(self, source, destination);
    if (FAILED(result) && is_in_pool(source, D3DPOOL_SYSTEMMEM) && is_in_pool(destination, D3DPOOL_DEFAULT) &&
        source->kind == destination->kind) {
        result = D3D_OK; /* Wine refuses other sizes and formats, which Windows takes */
    }
    RECORD_IF(result, begin_copy(&copy, destination), send_source_texture(source),
              record_Device_UpdateTexture(self, source, destination));
    return result;
}

static HRESULT WINAPI Device_SetCursorProperties(struct object *self, UINT x, UINT y, struct object *picture) {
    RECORD_IF(picture ? D3D_OK : E_POINTER, fetch_if_stale(picture));
    HRESULT result = real_Device_SetCursorProperties(self, x, y, picture);
    RECORD_IF(result, send_waiting_textures(), send_if_unwatched(picture, NULL),
              record_Device_SetCursorProperties(self, x, y, picture));
    return result;
}

/* Whether a clear is allowed depends on its flags and on the depth surface. An empty rectangle has them checked. */
static HRESULT WINAPI Device_Clear(struct object *self, UINT count, void *rects, UINT flags, UINT color, float z, UINT stencil) {
    struct object *depth = NULL;
    depth = borrow(real_Device_GetDepthStencilSurface(self, &depth), &depth);
    struct copy copy = copy_of(CLEAR, self, NULL, depth, NULL, flags);
    D3DRECT nothing = {0};
    HRESULT result = shows_on_host                 ? real_Device_Clear(self, count, rects, flags, color, z, stencil)
                     : is_known(&copy, NULL, NULL) ? D3D_OK
                                                   : real_Device_Clear(self, 1, &nothing, flags, color, z, stencil);
    RECORD_IF(result, *slot_of(&copy) = copy, record_Device_Clear(self, count, rects, flags, color, z, stencil));
    return result;
}

#if D3D == 8
static HRESULT WINAPI Device_CopyRects(struct object *self, struct object *source, void *rects, UINT count,
                                       struct object *destination, void *points) {
    const RECT *from = count ? rects : NULL;
    const POINT *point = points;
    RECT to = {point ? point->x : 0, point ? point->y : 0, 0, 0};
    struct copy copy = copy_of(UPDATE, source, from, destination, point ? &to : NULL, count);
    HRESULT result = count <= 1 && is_known(&copy, source, destination)
                         ? D3D_OK
                         : real_Device_CopyRects(self, source, rects, count, destination, points);
    if (SUCCEEDED(result)) {
        enter();
        for (UINT i = 0; i < (from ? count : 1); i++) {
            send_if_unwatched(source, from ? &from[i] : NULL);
        }
        send_if_unwatched(destination, NULL); /* what the copy leaves is fetched with the rest */
        begin_copy(&copy, destination);
        record_Device_CopyRects(self, source, rects, count, destination, points);
        leave();
    }
    return result;
}

static HRESULT WINAPI Device_GetFrontBuffer(struct object *self, struct object *destination) {
    struct copy copy = copy_of(READ_FRONT, self, NULL, destination, NULL, 0);
    HRESULT result = is_known(&copy, NULL, destination) ? D3D_OK : real_Device_GetFrontBuffer(self, destination);
    RECORD_IF(result, begin_copy(&copy, destination), record_Device_GetFrontBuffer(self, destination));
    return result;
}
#else
static HRESULT WINAPI Device_UpdateSurface(struct object *self, struct object *source, void *rect, struct object *destination,
                                           void *corner) {
    const POINT *point = corner;
    RECT to = {point ? point->x : 0, point ? point->y : 0, 0, 0};
    struct copy copy = copy_of(UPDATE, source, rect, destination, &to, 0);
    HRESULT result =
        is_known(&copy, source, destination) ? D3D_OK : real_Device_UpdateSurface(self, source, rect, destination, corner);
    RECORD_IF(result, begin_copy(&copy, destination), send_if_unwatched(source, rect),
              record_Device_UpdateSurface(self, source, rect, destination, corner));
    return result;
}

static HRESULT WINAPI Device_GetRenderTargetData(struct object *self, struct object *source, struct object *destination) {
    struct copy copy = copy_of(READ_BACK, source, NULL, destination, NULL, 0);
    HRESULT result = is_known(&copy, source, destination) ? D3D_OK : real_Device_GetRenderTargetData(self, source, destination);
    RECORD_IF(result, begin_copy(&copy, destination), record_Device_GetRenderTargetData(self, source, destination));
    return result;
}

static HRESULT WINAPI Device_GetFrontBufferData(struct object *self, UINT chain, struct object *destination) {
    struct copy copy = copy_of(READ_FRONT, self, NULL, destination, NULL, chain);
    HRESULT result = is_known(&copy, NULL, destination) ? D3D_OK : real_Device_GetFrontBufferData(self, chain, destination);
    RECORD_IF(result, begin_copy(&copy, destination), record_Device_GetFrontBufferData(self, chain, destination));
    return result;
}

static HRESULT WINAPI SwapChain_GetFrontBufferData(struct object *self, struct object *destination) {
    struct copy copy = copy_of(READ_FRONT, self, NULL, destination, NULL, 0);
    HRESULT result = is_known(&copy, NULL, destination) ? D3D_OK : real_SwapChain_GetFrontBufferData(self, destination);
    RECORD_IF(result, begin_copy(&copy, destination), record_SwapChain_GetFrontBufferData(self, destination));
    return result;
}

static HRESULT WINAPI Device_StretchRect(struct object *self, struct object *source, void *from, struct object *destination,
                                         void *to, UINT filter) {
    struct copy copy = copy_of(STRETCH, source, from, destination, to, filter);
    HRESULT result =
        is_known(&copy, source, destination) ? D3D_OK : real_Device_StretchRect(self, source, from, destination, to, filter);
    RECORD_IF(result, begin_copy(&copy, destination), record_Device_StretchRect(self, source, from, destination, to, filter));
    return result;
}

static HRESULT WINAPI Device_ColorFill(struct object *self, struct object *surface, void *rect, UINT color) {
    struct copy copy = copy_of(FILL, NULL, NULL, surface, rect, 0);
    HRESULT result = is_known(&copy, NULL, surface) ? D3D_OK : real_Device_ColorFill(self, surface, rect, color);
    RECORD_IF(result, begin_copy(&copy, surface), record_Device_ColorFill(self, surface, rect, color));
    return result;
}
#endif

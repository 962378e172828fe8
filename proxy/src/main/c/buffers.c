/* Vertex and index buffers. A lock returns memory of ours that never moves, and says nothing about what will be written:
   games lock a whole ring for one quad, write past the range or under READONLY, and draw while it is locked. So each draw
   sends the bytes that it reads, if they differ from those that were sent. */

#define ALIGNMENT 64
#define SLACK 1024 /* for games that write past the end, and for comparing whole blocks */

static void forget_buffer(struct object *self) {
    deallocate(self->buffer.allocation);
    deallocate(self->buffer.sent);
    if (self->device->display.bindings) {
        self->device->display.bindings->known = FALSE;
    }
}

static BOOL provide_memory(struct object *self) {
    if (!self->buffer.memory) {
        D3DVERTEXBUFFER_DESC description = {0}; /* that of an index buffer is its beginning */
        real_Buffer_GetDesc(self, &description);
        self->buffer.size = description.Size;
        self->buffer.index_format = description.Format;
        self->buffer.is_volatile = (description.Usage & D3DUSAGE_DYNAMIC) || description.Pool == D3DPOOL_SYSTEMMEM;
        BYTE *allocation = description.Size < MAXLONG ? allocate(description.Size + ALIGNMENT + SLACK) : NULL;
        self->buffer.allocation = allocation;
        self->buffer.memory = allocation + (-(UINT_PTR)allocation & (ALIGNMENT - 1));
    }
    return self->buffer.memory != NULL;
}

static void show_buffer(struct object *self, struct range range) {
    BYTE *mapped;
    if (shows_on_host && SUCCEEDED(real_Buffer_Lock(self, range.start, range.end - range.start, &mapped, 0))) {
        copy_bytes(mapped, self->buffer.memory + range.start, range.end - range.start);
        real_Buffer_Unlock(self);
    }
}

/* Sends what has changed of some bytes. Once draws have compared as much as the buffer holds, all of it is compared,
   after which a buffer that is written rarely costs nothing until its next lock. */
static void send_buffer(struct object *self, UINT64 start, UINT64 end) {
    if (!self->buffer.is_dirty || self->buffer.seen_writes != self->device_writes) {
        return;
    }
    UINT size = self->buffer.size;
    struct range range = {(UINT)min(start, size), (UINT)min(end, size)};
    BOOL is_settled = !self->buffer.is_volatile && self->buffer.locks == 0;
    self->buffer.compared += is_settled ? range.end - range.start : 0;
    if (!self->buffer.sent || self->buffer.compared >= size) {
        range = (struct range){0, size};
        self->buffer.is_dirty = !is_settled;
    }
    if (self->buffer.sent) {
        range = differences(self->buffer.memory, self->buffer.sent, range);
    } else if (self->buffer.was_sent || !is_settled) { /* most buffers are written once, and need no second copy */
        self->buffer.sent = allocate(size + SLACK);
    }
    self->buffer.was_sent = TRUE;
    if (range.start < range.end) {
        UINT length = range.end - range.start;
        BYTE *bytes = self->buffer.memory + range.start;
        if (self->buffer.sent) {
            copy_bytes(self->buffer.sent + range.start, bytes, length);
            bytes = self->buffer.sent + range.start; /* another thread may be writing the memory */
        }
        record_Proxy_WriteBuffer(self, range.start, length);
        put_bytes(bytes, length);
        show_buffer(self, range);
    }
}

/* Takes what ProcessVertices has written. */
static void fetch_buffer(struct object *self) {
    self->buffer.seen_writes = self->device_writes;
    record_Proxy_ReadBuffer(self);
    get_answer(self->buffer.memory, self->buffer.size);
    if (self->buffer.sent) {
        copy_bytes(self->buffer.sent, self->buffer.memory, self->buffer.size);
    }
}

static HRESULT WINAPI Buffer_Lock(struct object *self, UINT offset, UINT size, void *out, UINT flags) {
    (void)size, (void)flags;
    if (!out) {
        return D3DERR_INVALIDCALL;
    }
    /* A ring is locked for every draw. It stays dirty for good, so nothing needs to be noted. */
    if (self->buffer.is_volatile && self->buffer.is_dirty && !self->device_writes && offset <= self->buffer.size) {
        *(BYTE **)out = self->buffer.memory + offset;
        return D3D_OK;
    }
    enter();
    HRESULT result = !provide_memory(self) ? E_OUTOFMEMORY : offset > self->buffer.size ? D3DERR_INVALIDCALL : D3D_OK;
    *(BYTE **)out = SUCCEEDED(result) ? self->buffer.memory + offset : NULL;
    if (SUCCEEDED(result)) {
        if (self->buffer.seen_writes != self->device_writes) {
            fetch_buffer(self);
        }
        self->buffer.locks++;
        self->buffer.is_dirty = TRUE;
        self->buffer.compared = 0;
    }
    leave();
    return result;
}

static HRESULT WINAPI Buffer_Unlock(struct object *self) {
    if (!self->buffer.is_volatile) {
        enter();
        self->buffer.locks -= self->buffer.locks > 0;
        leave();
    }
    return D3D_OK;
}

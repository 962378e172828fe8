/* Draws, and the bindings that say which bytes they read. */

#define LONGEST_VERTEX 256 /* a declaration may be longer than the stride */
#define MOST_USER_BYTES (1 << 30)
#define INSTANCE_DATA 0x80000000u

static struct bindings *bindings_of(struct object *device) {
    struct bindings *bindings = device->display.bindings;
    if (bindings->known && !bindings->recording) {
        return bindings;
    }
    struct object *found = NULL;
    for (UINT i = 0; i < bindings->stream_count; i++) {
        struct stream *stream = &bindings->streams[i];
#if D3D == 8
        stream->buffer = borrow(real_Device_GetStreamSource(device, i, &found, &stream->stride), &found);
#else
        stream->buffer = borrow(real_Device_GetStreamSource(device, i, &found, &stream->offset, &stream->stride), &found);
        real_Device_GetStreamSourceFreq(device, i, &stream->frequency);
#endif
    }
#if D3D == 8
    bindings->indices = borrow(real_Device_GetIndices(device, &found, &bindings->base_vertex), &found);
#else
    bindings->indices = borrow(real_Device_GetIndices(device, &found), &found);
#endif
    bindings->known = TRUE;
    return bindings;
}

/* Returns whether a draw has a vertex format. Once it has, only a change that may take it away asks again. */
static BOOL has_format(struct object *device) {
#if D3D == 8
    (void)device;
    return TRUE;
#else
    struct bindings *bindings = device->display.bindings;
    IDirect3DVertexDeclaration9 *declaration = NULL;
    if (!bindings->has_format
        && SUCCEEDED(IDirect3DDevice9_GetVertexDeclaration((IDirect3DDevice9 *)device->real, &declaration)) && declaration) {
        IDirect3DVertexDeclaration9_Release(declaration);
        bindings->has_format = TRUE;
    }
    return bindings->has_format;
#endif
}

static void forget_bindings(struct object *device) {
    device->display.bindings->known = device->display.bindings->has_format = FALSE;
}

static void set_recording(struct object *device, BOOL is_recording) {
    device->display.bindings->recording = is_recording;
    forget_bindings(device);
}

static void bind_stream(struct object *device, UINT number, struct object *buffer, UINT offset, UINT stride) {
    struct bindings *bindings = device->display.bindings;
    if (number < STREAMS) {
        bindings->streams[number] = (struct stream){buffer, offset, stride, bindings->streams[number].frequency};
        bindings->stream_count = buffer ? max(bindings->stream_count, number + 1) : bindings->stream_count;
    }
}

static BOOL has_dirty_vertices(const struct bindings *bindings) {
    for (UINT i = 0; i < bindings->stream_count; i++) {
        if (bindings->streams[i].buffer && bindings->streams[i].buffer->buffer.is_dirty) {
            return TRUE;
        }
    }
    return FALSE;
}

static void send_vertices(const struct bindings *bindings, INT64 first, INT64 end) {
    for (UINT i = 0; i < bindings->stream_count; i++) {
        const struct stream *stream = &bindings->streams[i];
        if (stream->buffer && (stream->frequency & INSTANCE_DATA)) {
            UINT instances = bindings->streams[0].frequency & (INSTANCE_DATA / 2 - 1);
            send_buffer(stream->buffer, stream->offset, stream->offset + (UINT64)instances * stream->stride + LONGEST_VERTEX);
        } else if (stream->buffer && first < end) {
            INT64 start = stream->offset + first * stream->stride;
            INT64 stop = stream->offset + (end - 1) * stream->stride + max(stream->stride, LONGEST_VERTEX);
            send_buffer(stream->buffer, max(start, 0), max(stop, 0));
        }
    }
}

/* Sends what an indexed draw reads, or says why there is none. S_FALSE is a draw of nothing. */
static HRESULT prepare_indexed(struct object *device, UINT type, INT64 base, UINT first, UINT primitives) {
    struct bindings *bindings = bindings_of(device);
    struct object *indices = bindings->indices;
    if (!has_format(device)) {
        return D3DERR_INVALIDCALL;
    }
    if (!indices) {
        return S_FALSE;
    }
    if (!provide_memory(indices)) {
        return E_OUTOFMEMORY;
    }
    UINT format = indices->buffer.index_format, size = index_bytes(format), held = indices->buffer.size / size;
    first = min(first, held);
    UINT count = min(element_count(type, primitives), held - first);
    send_buffer(indices, first * size, (first + count) * size);
    if (has_dirty_vertices(bindings)) {
        struct range range = index_range(indices->buffer.memory + first * size, format, count);
        base += bindings->base_vertex;
        send_vertices(bindings, base + range.start, base + range.end);
    }
    send_waiting_textures();
    return D3D_OK;
}

static HRESULT WINAPI Device_DrawPrimitive(struct object *self, UINT type, UINT first, UINT primitives) {
    enter();
    HRESULT result = has_format(self) ? D3D_OK : D3DERR_INVALIDCALL;
    if (SUCCEEDED(result)) {
        send_vertices(bindings_of(self), first, (INT64)first + element_count(type, primitives));
        send_waiting_textures();
        record_Device_DrawPrimitive(self, type, first, primitives);
    }
    leave();
    return shows_on_host ? real_Device_DrawPrimitive(self, type, first, primitives) : result;
}

/* A draw from the game's memory unbinds the first stream, and an indexed one the indices too. */
static void unbind_after_user_draw(struct object *device, BOOL is_indexed) {
    struct bindings *bindings = bindings_of(device);
    if (bindings->recording) {
        return; /* setters would go into the state block, so the caller lets the real draw do it */
    }
    /* Unbinding alone would keep the offset and the stride. */
    struct object *buffers[] = {bindings->streams[0].buffer, NULL};
    for (UINT i = 0; buffers[0] && i < ARRAYSIZE(buffers); i++) {
#if D3D == 8
        real_Device_SetStreamSource(device, 0, buffers[i], 0);
#else
        real_Device_SetStreamSource(device, 0, buffers[i], 0, 0);
#endif
    }
    bind_stream(device, 0, NULL, 0, 0);
    if (is_indexed && bindings->indices) {
#if D3D == 8
        real_Device_SetIndices(device, NULL, bindings->base_vertex = 0);
#else
        real_Device_SetIndices(device, NULL);
#endif
        bindings->indices = NULL;
    }
}

static BOOL makes_user_draws(struct object *device) {
    return shows_on_host || device->display.bindings->recording;
}

static HRESULT check_user_draw(struct object *device, UINT primitives, UINT vertices, UINT stride) {
    if ((D3D == 9 && stride == 0) || (UINT64)vertices * stride > MOST_USER_BYTES) {
        return D3DERR_INVALIDCALL;
    }
    return primitives == 0 || stride == 0 ? S_FALSE : has_format(device) ? D3D_OK : D3DERR_INVALIDCALL;
}

static HRESULT WINAPI Device_DrawPrimitiveUP(struct object *self, UINT type, UINT primitives, void *vertices, UINT stride) {
    enter();
    HRESULT result = check_user_draw(self, primitives, element_count(type, primitives), stride);
    if (result == D3D_OK) {
        send_waiting_textures();
        record_Device_DrawPrimitiveUP(self, type, primitives, vertices, stride);
        unbind_after_user_draw(self, FALSE);
    }
    leave();
    return makes_user_draws(self) ? real_Device_DrawPrimitiveUP(self, type, primitives, vertices, stride) : min(result, D3D_OK);
}

static HRESULT WINAPI Device_DrawIndexedPrimitiveUP(struct object *self, UINT type, UINT lowest, UINT span, UINT primitives,
                                                    void *indices, UINT format, void *vertices, UINT stride) {
    enter();
    HRESULT result = check_user_draw(self, primitives, index_range(indices, format, element_count(type, primitives)).end, stride);
    if (result == D3D_OK) {
        send_waiting_textures();
        record_Device_DrawIndexedPrimitiveUP(self, type, lowest, span, primitives, indices, format, vertices, stride);
        unbind_after_user_draw(self, TRUE);
    }
    leave();
    return makes_user_draws(self)
               ? real_Device_DrawIndexedPrimitiveUP(self, type, lowest, span, primitives, indices, format, vertices, stride)
               : min(result, D3D_OK);
}

static void prepare_processing(struct object *device, UINT first, UINT count, struct object *destination) {
    send_vertices(bindings_of(device), first, (INT64)first + count);
    send_buffer(destination, 0, MAXDWORD);
    destination->device_writes++;
}

static HRESULT WINAPI Device_BeginStateBlock(struct object *self) {
    HRESULT result = real_Device_BeginStateBlock(self);
    RECORD_IF(result, set_recording(self, TRUE), record_Device_BeginStateBlock(self));
    return result;
}

#if D3D == 8
static HRESULT WINAPI Device_EndStateBlock(struct object *self, void *out) {
#else
static HRESULT WINAPI Device_EndStateBlock(struct object *self, struct object **out) {
#endif
    HRESULT result = real_Device_EndStateBlock(self, out);
    RECORD_IF(result, set_recording(self, FALSE), record_Device_EndStateBlock(self, out));
    return result;
}

#if D3D == 8
static HRESULT WINAPI Device_ApplyStateBlock(struct object *self, UINT block) {
    HRESULT result = real_Device_ApplyStateBlock(self, block);
    RECORD_IF(result, forget_bindings(self), record_Device_ApplyStateBlock(self, block));
    return result;
}

static HRESULT WINAPI Device_SetStreamSource(struct object *self, UINT number, struct object *buffer, UINT stride) {
    HRESULT result = real_Device_SetStreamSource(self, number, buffer, stride);
    RECORD_IF(result, bind_stream(self, number, buffer, 0, stride), record_Device_SetStreamSource(self, number, buffer, stride));
    return result;
}

static HRESULT WINAPI Device_SetIndices(struct object *self, struct object *buffer, UINT base) {
    struct bindings *bindings = self->display.bindings;
    HRESULT result = real_Device_SetIndices(self, buffer, base);
    RECORD_IF(result, bindings->indices = buffer, bindings->base_vertex = base, record_Device_SetIndices(self, buffer, base));
    return result;
}

static HRESULT WINAPI Device_DrawIndexedPrimitive(struct object *self, UINT type, UINT lowest, UINT span, UINT first,
                                                  UINT primitives) {
    enter();
    if (prepare_indexed(self, type, 0, first, primitives) == D3D_OK) {
        record_Device_DrawIndexedPrimitive(self, type, lowest, span, first, primitives);
    }
    leave();
    return shows_on_host ? real_Device_DrawIndexedPrimitive(self, type, lowest, span, first, primitives) : D3D_OK;
}

static HRESULT WINAPI Device_ProcessVertices(struct object *self, UINT first, UINT to, UINT count, struct object *destination,
                                             UINT flags) {
    HRESULT result = real_Device_ProcessVertices(self, first, to, count, destination, flags);
    RECORD_IF(result, prepare_processing(self, first, count, destination),
              record_Device_ProcessVertices(self, first, to, count, destination, flags));
    return result;
}
#else
static HRESULT WINAPI StateBlock_Apply(struct object *self) {
    HRESULT result = real_StateBlock_Apply(self);
    RECORD_IF(result, forget_bindings(self->device), record_StateBlock_Apply(self));
    return result;
}

static HRESULT WINAPI Device_SetVertexDeclaration(struct object *self, struct object *declaration) {
    HRESULT result = real_Device_SetVertexDeclaration(self, declaration);
    RECORD_IF(result, self->display.bindings->has_format = declaration != NULL,
              record_Device_SetVertexDeclaration(self, declaration));
    return result;
}

static HRESULT WINAPI Device_SetStreamSource(struct object *self, UINT number, struct object *buffer, UINT offset, UINT stride) {
    HRESULT result = real_Device_SetStreamSource(self, number, buffer, offset, stride);
    RECORD_IF(result, bind_stream(self, number, buffer, offset, stride),
              record_Device_SetStreamSource(self, number, buffer, offset, stride));
    return result;
}

static HRESULT WINAPI Device_SetStreamSourceFreq(struct object *self, UINT number, UINT frequency) {
    HRESULT result = number < STREAMS ? real_Device_SetStreamSourceFreq(self, number, frequency) : D3DERR_INVALIDCALL;
    RECORD_IF(result, self->display.bindings->streams[number].frequency = frequency,
              record_Device_SetStreamSourceFreq(self, number, frequency));
    return result;
}

static HRESULT WINAPI Device_SetIndices(struct object *self, struct object *buffer) {
    HRESULT result = real_Device_SetIndices(self, buffer);
    RECORD_IF(result, self->display.bindings->indices = buffer, record_Device_SetIndices(self, buffer));
    return result;
}

static HRESULT WINAPI Device_DrawIndexedPrimitive(struct object *self, UINT type, UINT base, UINT lowest, UINT span, UINT first,
                                                  UINT primitives) {
    enter();
    HRESULT result = prepare_indexed(self, type, (INT)base, first, primitives);
    if (result == D3D_OK) {
        record_Device_DrawIndexedPrimitive(self, type, base, lowest, span, first, primitives);
    }
    leave();
    return shows_on_host ? real_Device_DrawIndexedPrimitive(self, type, base, lowest, span, first, primitives)
                         : min(result, D3D_OK);
}

static HRESULT WINAPI Device_ProcessVertices(struct object *self, UINT first, UINT to, UINT count, struct object *destination,
                                             struct object *declaration, UINT flags) {
    HRESULT result = real_Device_ProcessVertices(self, first, to, count, destination, declaration, flags);
    RECORD_IF(result, prepare_processing(self, first, count, destination),
              record_Device_ProcessVertices(self, first, to, count, destination, declaration, flags));
    return result;
}
#endif

/* Surfaces, volumes and their textures. The game locks the real Direct3D's memory, and its content is sent when Direct3D
   would read it:

   - A new texture is sent whole at the next draw or copy, whatever its locks announced. Games fill every level through
     the pointer to the first, write under READONLY, and write after the unlock.
   - After that, each lock's box is sent at the next draw or copy. A box of the first level goes for all levels.
   - In the DEFAULT pool, a lock's box is sent when the lock ends.
   - A plain surface in system memory is sent when it is copied.

   What the device has drawn or copied is in the JVM alone, and is fetched before a lock. */

#define CUBE_FACES 6
#define MOST_CHANGES 256
#define QUIET_LOCK D3DLOCK_NO_DIRTY_UPDATE

struct description {
    UINT width, height, depth, format, usage, pool;
};

/* A lock that has ended, and whose texels have not been sent. */
struct change {
    struct object *texture, *image;
    UINT flags;
    BOOL has_box;
    D3DBOX box;
};

static struct change changes[MOST_CHANGES];
static UINT change_count;

static struct description describe(struct object *image) {
    if (image->kind == KIND_Volume) {
        D3DVOLUME_DESC volume = {0};
        real_Volume_GetDesc(image, &volume);
        return (struct description){volume.Width, volume.Height, volume.Depth, volume.Format, volume.Usage, volume.Pool};
    }
    D3DSURFACE_DESC surface = {0};
    real_Surface_GetDesc(image, &surface);
    return (struct description){surface.Width, surface.Height, 1, surface.Format, surface.Usage, surface.Pool};
}

static struct object *owner_of(struct object *image) {
    return image->image.texture ? image->image.texture : image;
}

static BOOL is_stale(struct object *image) {
    return image->image.seen_writes != owner_of(image)->device_writes;
}

/* Returns a level, which lives as long as its texture, or null. */
static struct object *image_of(struct object *texture, UINT face, UINT level) {
    struct object *image = NULL;
    HRESULT result = texture->kind == KIND_Texture       ? Texture_GetSurfaceLevel(texture, level, &image)
                     : texture->kind == KIND_CubeTexture ? CubeTexture_GetCubeMapSurface(texture, face, level, &image)
                                                         : VolumeTexture_GetVolumeLevel(texture, level, &image);
    return borrow(result, &image);
}

static UINT blocks(UINT texels, UINT block_edge) {
    return (texels + block_edge - 1) / block_edge;
}

static void unmap(struct object *image) {
    image->kind == KIND_Volume ? real_Volume_UnlockBox(image) : real_Surface_UnlockRect(image);
}

static BOOL map_whole(struct object *image, struct description description, D3DLOCKED_BOX *mapped, UINT flags) {
    const struct format *format = find_format(description.format);
    if (!format || image->image.is_locked) {
        return FALSE;
    }
    D3DLOCKED_RECT rect = {0};
    HRESULT result = image->kind == KIND_Volume ? real_Volume_LockBox(image, mapped, NULL, flags)
                                                : real_Surface_LockRect(image, &rect, NULL, flags);
    if (image->kind == KIND_Surface) {
        *mapped = (D3DLOCKED_BOX){rect.Pitch, 0, rect.pBits};
    }
    INT row_bytes = blocks(description.width, format->block_edge) * format->block_bytes;
    if (format->layout == IN_ONE_PIECE) {
        mapped->RowPitch = row_bytes;
        mapped->SlicePitch = row_bytes * blocks(description.height, format->block_edge);
    } else if (SUCCEEDED(result) && mapped->RowPitch < row_bytes) {
        unmap(image);
        return FALSE;
    }
    return SUCCEEDED(result);
}

/* The blocks that a box touches. */
struct rows {
    UINT first_byte, bytes;
    struct range rows, slices;
};

static struct rows rows_of(const D3DBOX *box, const struct format *format) {
    UINT left = box->Left / format->block_edge, right = blocks(box->Right, format->block_edge);
    return (struct rows){left * format->block_bytes,
                         (right - left) * format->block_bytes,
                         {box->Top / format->block_edge, blocks(box->Bottom, format->block_edge)},
                         {box->Front, box->Back}};
}

static UINT size_of(struct rows rows) {
    return rows.bytes * (rows.rows.end - rows.rows.start) * (rows.slices.end - rows.slices.start);
}

static void for_each_row(const D3DLOCKED_BOX *mapped, struct rows rows, void (*visit)(void *row, UINT bytes)) {
    for (UINT slice = rows.slices.start; slice < rows.slices.end; slice++) {
        BYTE *first = (BYTE *)mapped->pBits + (size_t)slice * mapped->SlicePitch + rows.first_byte;
        if ((UINT)mapped->RowPitch == rows.bytes) {
            visit(first + (size_t)rows.rows.start * rows.bytes, (rows.rows.end - rows.rows.start) * rows.bytes);
            continue;
        }
        for (UINT row = rows.rows.start; row < rows.rows.end; row++) {
            visit(first + (size_t)row * mapped->RowPitch, rows.bytes);
        }
    }
}

static void put_row(void *row, UINT bytes) {
    put_bytes(row, bytes);
}

static D3DBOX whole_box(struct description description) {
    return (D3DBOX){0, 0, description.width, description.height, 0, description.depth};
}

static BOOL is_inside(const D3DBOX *box, const D3DBOX *whole) {
    return box->Left < box->Right && box->Right <= whole->Right && box->Top < box->Bottom && box->Bottom <= whole->Bottom
           && box->Front < box->Back && box->Back <= whole->Back;
}

/* Sends a box, or all for null or for a box that makes no sense. The flags say whether that makes it dirty. */
static void send_image(struct object *image, const D3DBOX *wanted, UINT flags) {
    struct description description = describe(image);
    const struct format *format = find_format(description.format);
    D3DLOCKED_BOX mapped;
    if (!is_stale(image) && map_whole(image, description, &mapped, D3DLOCK_READONLY | QUIET_LOCK)) {
        D3DBOX box = whole_box(description);
        UINT edge = format->block_edge;
        if (wanted && is_inside(wanted, &box) && format->layout == IN_ROWS) {
            box = (D3DBOX){wanted->Left / edge * edge,
                           wanted->Top / edge * edge,
                           min(box.Right, blocks(wanted->Right, edge) * edge),
                           min(box.Bottom, blocks(wanted->Bottom, edge) * edge),
                           wanted->Front,
                           wanted->Back};
        }
        struct rows rows = rows_of(&box, format);
        if (format->layout == IN_PLANES) {
            rows.bytes = mapped.RowPitch;
            rows.rows.end += rows.rows.end / 2;
        }
        record_Proxy_WriteImage(image, &box, flags & D3DLOCK_NO_DIRTY_UPDATE, size_of(rows));
        for_each_row(&mapped, rows, put_row);
        unmap(image);
    }
}

static void fetch_if_stale(struct object *image) {
    struct description description = describe(image);
    const struct format *format = find_format(description.format);
    BOOL is_drawn = (description.usage & (D3DUSAGE_RENDERTARGET | D3DUSAGE_DEPTHSTENCIL)) != 0;
    D3DLOCKED_BOX mapped;
    if ((is_drawn || is_stale(image)) && map_whole(image, description, &mapped, QUIET_LOCK)) {
        D3DBOX box = whole_box(description);
        struct rows rows = rows_of(&box, format);
        record_Proxy_ReadImage(image);
        if (await_answer(size_of(rows))) {
            for_each_row(&mapped, rows, get_bytes);
        }
        unmap(image);
    }
}

/* Sends a box of the first level of a face, and what lies under it in the others. */
static void send_levels(struct object *texture, UINT face, const D3DBOX *box, UINT flags) {
    for (UINT level = 0, count = real_BaseTexture_GetLevelCount(texture); level < count; level++) {
        struct object *image = image_of(texture, face, level);
        UINT scale = 1u << level;
        D3DBOX shrunk = !box ? (D3DBOX){0}
                             : (D3DBOX){box->Left / scale, box->Top / scale, blocks(box->Right, scale),
                                        blocks(box->Bottom, scale), box->Front / scale, blocks(box->Back, scale)};
        if (image) {
            send_image(image, box ? &shrunk : NULL, flags);
        }
    }
}

static UINT faces_of(const struct object *texture) {
    return texture->kind == KIND_CubeTexture ? CUBE_FACES : 1;
}

static void send_texture(struct object *texture) {
    for (UINT face = 0; face < faces_of(texture); face++) {
        send_levels(texture, face, NULL, 0);
    }
}

static void send_change(const struct change *change) {
    struct object *texture = change->texture;
    const D3DBOX *box = change->has_box ? &change->box : NULL;
    real_Unknown_AddRef(texture);
    UINT face = 0;
    while (face < faces_of(texture) && image_of(texture, face, 0) != change->image) {
        face++;
    }
    if (texture->texture.progress == WAITING) {
        texture->texture.progress = SENT;
        send_texture(texture);
    } else if (face < faces_of(texture)) {
        send_levels(texture, face, box, change->flags);
    } else {
        send_image(change->image, box, change->flags);
    }
    real_Unknown_Release(texture);
}

/* A texture that is locked again cannot be read, and waits. Sending one may bury another, which edits the list. */
static void send_waiting_textures(void) {
    if (change_count) {
        bury_ended();
    }
    for (UINT i = 0; i < change_count; i++) {
        struct change change = changes[i];
        if (change.texture && !change.texture->texture.locks) {
            changes[i].texture = NULL;
            send_change(&change);
        }
    }
    UINT kept = 0;
    for (UINT i = 0; i < change_count; i++) {
        if (changes[i].texture) {
            changes[kept++] = changes[i];
        }
    }
    change_count = kept;
}

static void note_change(struct object *image) {
    struct change change = {image->image.texture, image, image->image.lock_flags & QUIET_LOCK, image->image.has_lock_box,
                            image->image.lock_box};
    for (UINT i = 0; i < change_count; i++) {
        if (changes[i].texture && changes[i].image == image && changes[i].flags == change.flags && !changes[i].has_box) {
            return;
        }
    }
    if (change_count == MOST_CHANGES) {
        send_waiting_textures();
    }
    if (change_count < MOST_CHANGES) {
        changes[change_count++] = change;
    } else {
        send_change(&change);
    }
}

static void forget_texture(struct object *texture) {
    for (UINT i = 0; i < change_count; i++) {
        changes[i].texture = changes[i].texture == texture ? NULL : changes[i].texture;
    }
}

static const D3DBOX *box_of(const RECT *rect, D3DBOX *box) {
    if (rect) {
        *box = (D3DBOX){rect->left, rect->top, rect->right, rect->bottom, 0, 1};
    }
    return rect ? box : NULL;
}

static void set_locked(struct object *image, BOOL is_locked) {
    if (image->image.texture) {
        image->image.texture->texture.locks += is_locked - image->image.is_locked;
    }
    image->image.is_locked = is_locked;
}

/* Takes the lock, which end_lock gives back: while we map an image, the game's own lock of it would fail. */
static struct object *begin_lock(struct object *image, UINT flags) {
    enter();
    if (image && !(flags & D3DLOCK_DISCARD)) {
        fetch_if_stale(image);
    }
    return image;
}

static HRESULT end_lock(struct object *image, const D3DBOX *box, UINT flags, HRESULT result) {
    if (image && SUCCEEDED(result)) {
        image->image.seen_writes = owner_of(image)->device_writes;
        set_locked(image, TRUE);
        image->image.lock_flags = flags;
        image->image.has_lock_box = box != NULL;
        image->image.lock_box = box ? *box : (D3DBOX){0};
    }
    leave();
    return result;
}

/* Gives back the lock, which the caller took before the real unlock. */
static HRESULT end_unlock(struct object *image, HRESULT result) {
    if (image && image->image.is_locked && SUCCEEDED(result)) {
        struct object *texture = image->image.texture;
        BOOL writes = !(image->image.lock_flags & D3DLOCK_READONLY);
        set_locked(image, FALSE);
        if (describe(image).pool == D3DPOOL_DEFAULT) {
            if (writes) {
                send_image(image, image->image.has_lock_box ? &image->image.lock_box : NULL, image->image.lock_flags);
            }
        } else if (texture && texture->texture.progress == NEVER_LOCKED) {
            texture->texture.progress = WAITING;
            note_change(image);
        } else if (texture && texture->texture.progress == SENT && writes) {
            note_change(image);
        }
    }
    leave();
    return result;
}

static HRESULT WINAPI Surface_LockRect(struct object *self, void *out, void *rect, UINT flags) {
    D3DBOX box;
    begin_lock(self, flags);
    return end_lock(self, box_of(rect, &box), flags, real_Surface_LockRect(self, out, rect, flags));
}

static HRESULT WINAPI Surface_UnlockRect(struct object *self) {
    enter();
    return end_unlock(self, real_Surface_UnlockRect(self));
}

static HRESULT WINAPI Volume_LockBox(struct object *self, void *out, void *box, UINT flags) {
    begin_lock(self, flags);
    return end_lock(self, box, flags, real_Volume_LockBox(self, out, box, flags));
}

static HRESULT WINAPI Volume_UnlockBox(struct object *self) {
    enter();
    return end_unlock(self, real_Volume_UnlockBox(self));
}

static HRESULT WINAPI Texture_LockRect(struct object *self, UINT level, void *out, void *rect, UINT flags) {
    D3DBOX box;
    struct object *image = begin_lock(image_of(self, 0, level), flags);
    return end_lock(image, box_of(rect, &box), flags, real_Texture_LockRect(self, level, out, rect, flags));
}

static HRESULT WINAPI Texture_UnlockRect(struct object *self, UINT level) {
    enter();
    return end_unlock(image_of(self, 0, level), real_Texture_UnlockRect(self, level));
}

static HRESULT WINAPI CubeTexture_LockRect(struct object *self, UINT face, UINT level, void *out, void *rect, UINT flags) {
    D3DBOX box;
    struct object *image = begin_lock(image_of(self, face, level), flags);
    return end_lock(image, box_of(rect, &box), flags, real_CubeTexture_LockRect(self, face, level, out, rect, flags));
}

static HRESULT WINAPI CubeTexture_UnlockRect(struct object *self, UINT face, UINT level) {
    enter();
    return end_unlock(image_of(self, face, level), real_CubeTexture_UnlockRect(self, face, level));
}

static HRESULT WINAPI VolumeTexture_LockBox(struct object *self, UINT level, void *out, void *box, UINT flags) {
    struct object *image = begin_lock(image_of(self, 0, level), flags);
    return end_lock(image, box, flags, real_VolumeTexture_LockBox(self, level, out, box, flags));
}

static HRESULT WINAPI VolumeTexture_UnlockBox(struct object *self, UINT level) {
    enter();
    return end_unlock(image_of(self, 0, level), real_VolumeTexture_UnlockBox(self, level));
}

#if D3D == 9
static HRESULT WINAPI Surface_GetDC(struct object *self, void *out) {
    begin_lock(self, 0);
    return end_lock(self, NULL, 0, real_Surface_GetDC(self, out));
}

static HRESULT WINAPI Surface_ReleaseDC(struct object *self, void *context) {
    enter();
    return end_unlock(self, real_Surface_ReleaseDC(self, context));
}
#endif

/* A dirty region may have been written through a pointer that the game kept. */
static void send_dirty(struct object *texture, UINT face, const D3DBOX *box) {
    struct object *first = image_of(texture, face, 0);
    if (first && texture->texture.progress == SENT && describe(first).pool != D3DPOOL_DEFAULT) {
        send_waiting_textures();
        send_levels(texture, face, box, QUIET_LOCK);
    }
}

static HRESULT WINAPI Texture_AddDirtyRect(struct object *self, void *rect) {
    D3DBOX box;
    HRESULT result = real_Texture_AddDirtyRect(self, rect);
    RECORD_IF(result, send_dirty(self, 0, box_of(rect, &box)), record_Texture_AddDirtyRect(self, rect));
    return result;
}

static HRESULT WINAPI CubeTexture_AddDirtyRect(struct object *self, UINT face, void *rect) {
    D3DBOX box;
    HRESULT result = real_CubeTexture_AddDirtyRect(self, face, rect);
    RECORD_IF(result, send_dirty(self, face, box_of(rect, &box)), record_CubeTexture_AddDirtyRect(self, face, rect));
    return result;
}

static HRESULT WINAPI VolumeTexture_AddDirtyBox(struct object *self, void *box) {
    HRESULT result = real_VolumeTexture_AddDirtyBox(self, box);
    RECORD_IF(result, send_dirty(self, 0, box), record_VolumeTexture_AddDirtyBox(self, box));
    return result;
}

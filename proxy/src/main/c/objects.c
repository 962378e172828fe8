/* The wrappers' identity and lifetime. An object of Direct3D can outlive the game's last reference: while it is bound, or
   as a part of something else. So a resource says when it really ends, by releasing the private data that we gave it. */

#define BUCKETS 16384
#define MOST_RETIRED 256

static const GUID WATCHER_KEY = {0x7c1d52a6, 0x3b0e, 0x4f5d, {0x9a, 0x61, 0x57, 0x33, 0x43, 0x53, 0x8e, 0x2b}};

static struct object *buckets[BUCKETS];
static struct object *ended; /* a stack that is pushed without the lock, since Direct3D then holds its own */
static UINT last_id;

/* Shaders and declarations cannot say when they end, and may be bound. The last ones to be released are kept. */
static struct object *retired[MOST_RETIRED];
static UINT next_retired;

static struct object **find_link(const void *real) {
    struct object **link = &buckets[((UINT)(UINT_PTR)real >> 3) * 0x9E3779B1u / (0xFFFFFFFFu / BUCKETS + 1)];
    while (*link && (*link)->real != real) {
        link = &(*link)->next_in_bucket;
    }
    return link;
}

static BOOL is_texture(const struct object *object) {
    return object->kind >= KIND_Texture && object->kind <= KIND_VolumeTexture;
}

static BOOL can_retire(const struct object *object) {
    return object->kind >= KIND_VertexDeclaration && object->kind <= KIND_PixelShader;
}

static void unretire(const struct object *object) {
    for (UINT i = 0; can_retire(object) && i < MOST_RETIRED; i++) {
        retired[i] = retired[i] == object ? NULL : retired[i];
    }
}

static void bury(struct object *object) {
    struct object **link = find_link(object->real);
    if (*link == object) {
        *link = object->next_in_bucket;
    }
    record_Proxy_Destroy(object->id);
    unretire(object);
    if (object->kind >= KIND_VertexBuffer) {
        forget_buffer(object);
    } else if (is_texture(object)) {
        forget_texture(object);
    }
    if (object->kind == KIND_Device) {
        object->real = NULL; /* and it stays, for children that end later and for games that release it once too often */
        deallocate(object->display.bindings);
        object->display.bindings = NULL;
    } else {
        deallocate(object);
    }
}

static void bury_ended(void) {
    struct object *object = __atomic_exchange_n(&ended, NULL, __ATOMIC_ACQUIRE);
    for (struct object *next; object; object = next) {
        next = object->watcher.next_ended;
        bury(object);
    }
}

static void bury_device(struct object *device) {
    for (UINT i = 0; i < BUCKETS; i++) {
        for (struct object *object = buckets[i], *next; object; object = next) {
            next = object->next_in_bucket;
            if (object->device == device && object != device && !object->is_watched) {
                bury(object);
            }
        }
    }
    bury(device);
    flush();
    await_receipt(); /* Windows drops what a process has not sent when it exits */
}

static HRESULT WINAPI watcher_query(IUnknown *self, REFIID iid, void **out) {
    (void)self, (void)iid;
    *out = NULL;
    return E_NOINTERFACE;
}

static ULONG WINAPI watcher_add_ref(IUnknown *self) {
    return InterlockedIncrement(&((struct watcher *)self)->references);
}

static ULONG WINAPI watcher_release(IUnknown *self) {
    struct watcher *watcher = (struct watcher *)self;
    LONG references = InterlockedDecrement(&watcher->references);
    if (references == 0) {
        struct object *object = CONTAINING_RECORD(watcher, struct object, watcher);
        while (!__atomic_compare_exchange_n(&ended, &watcher->next_ended, object, TRUE, __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {
        }
    }
    return references;
}

static void watch(struct object *resource) {
    static IUnknownVtbl methods = {watcher_query, watcher_add_ref, watcher_release};
    IUnknown *watcher = &resource->watcher.unknown;
    watcher->lpVtbl = &methods;
    resource->is_watched = SUCCEEDED(
        real_Resource_SetPrivateData(resource, (void *)&WATCHER_KEY, watcher, sizeof watcher, D3DSPD_IUNKNOWN));
}

static struct object *create_object(struct object *parent, void *real, enum kind kind) {
    struct object *object = allocate(sizeof *object);
    if (!object || (kind == KIND_Device && !(object->display.bindings = allocate(sizeof(struct bindings))))) {
        deallocate(object);
        return NULL;
    }
    object->methods = METHODS[kind];
    object->real = real;
    object->id = ++last_id;
    object->kind = kind;
    object->device = kind == KIND_Device ? object : kind == KIND_Direct3D ? NULL : parent->device;
    if (kind >= KIND_Texture) {
        watch(object);
    }
    if ((kind == KIND_Surface || kind == KIND_Volume) && is_texture(parent)) {
        object->image.texture = parent;
    }
    return *find_link(real) = object;
}

/* Replaces the real object that a call has returned by its wrapper. */
static HRESULT wrap(struct object *parent, struct object **out, enum kind kind, BOOL is_new) {
    IUnknown *real = out ? (IUnknown *)*out : NULL;
    if (!real) {
        return D3D_OK;
    }
    enter();
    bury_ended();
    struct object *object = *find_link(real);
    if (object && !object->is_watched && (is_new || object->kind != kind)) {
        bury(object); /* it ended unseen, and its address has been used again */
        object = NULL;
    }
    if (object) {
        unretire(object);
    } else if ((object = create_object(parent, real, kind))) {
        object->is_found = !is_new;
    }
    leave();
    if (!(*out = object)) {
        real->lpVtbl->Release(real);
    }
    return object ? D3D_OK : E_OUTOFMEMORY;
}

/* Returns what a getter has found, without its reference. Something else keeps it alive. */
static struct object *borrow(HRESULT result, struct object **found) {
    if (FAILED(result) || !*found) {
        return NULL;
    }
    real_Unknown_Release(*found);
    return *found;
}

/* Finishes a call that returns any interface. One that is not Direct3D's own is left as it is. */
static HRESULT wrap_if_known(HRESULT result, void **out) {
    if (SUCCEEDED(result) && out && *out) {
        enter();
        bury_ended();
        struct object *object = *find_link(*out);
        *out = object ? object : *out;
        leave();
    }
    return result;
}

static HRESULT WINAPI Unknown_QueryInterface(struct object *self, void *iid, void *out) {
    return wrap_if_known(real_Unknown_QueryInterface(self, iid, out), out);
}

static HRESULT WINAPI Surface_GetContainer(struct object *self, void *iid, void *out) {
    return wrap_if_known(real_Surface_GetContainer(self, iid, out), out);
}

static HRESULT WINAPI Volume_GetContainer(struct object *self, void *iid, void *out) {
    return wrap_if_known(real_Volume_GetContainer(self, iid, out), out);
}

static void retire(struct object *object) {
    unretire(object);
    struct object **slot = &retired[next_retired++ % MOST_RETIRED];
    if (*slot) {
        bury(*slot);
    }
    *slot = object;
}

static UINT WINAPI Unknown_Release(struct object *self) {
    struct object *device = self->device;
    void *real = self->real;
    UINT id = self->id;
    if (!real) {
        return 0;
    }
    /* A child may hold the last reference to its device. With one of our own we see the device end. */
    BOOL holds_device = device && device != self && device->real;
    if (holds_device) {
        real_Unknown_AddRef(device);
    }
    UINT references = real_Unknown_Release(self);
    BOOL ends_device = holds_device ? real_Unknown_Release(device) == 0 : device == self && references == 0;
    if (references == 0 || ends_device) {
        enter();
        bury_ended();
        struct object *object = *find_link(real); /* another thread may have buried it by now */
        if (ends_device && device->real) {
            bury_device(device);
        } else if (object && object->id == id && !object->is_watched) {
            if (can_retire(object)) {
                retire(object);
            } else if (!object->is_found) { /* the device's own swap chain ends with it */
                bury(object);
            }
        }
        leave();
    }
    return references;
}

/* Nothing has to be in the memory of a Direct3D that does not draw. */
static void WINAPI Managed_PreLoad(struct object *self) {
    if (shows_on_host) {
        real_Managed_PreLoad(self);
    }
}

/* Devices and swap chains: their capabilities, making and resetting them, and presenting. */

/* D3DPRESENT_PARAMETERS as the JVM reads them. */
struct parameters {
    UINT words[D3D == 8 ? 13 : 14];
};

static HRESULT mask_caps(HRESULT result, void *caps) {
    RECORD_IF(result, record_Proxy_MaskCaps(caps), get_answer(caps, sizeof(CAPS)));
    return result;
}

static HRESULT WINAPI Direct3D_GetDeviceCaps(struct object *self, UINT adapter, UINT type, void *caps) {
    return mask_caps(real_Direct3D_GetDeviceCaps(self, adapter, type, caps), caps);
}

static HRESULT WINAPI Device_GetDeviceCaps(struct object *self, void *caps) {
    return mask_caps(real_Device_GetDeviceCaps(self, caps), caps);
}

/* Direct3D takes any later plane for the last one that the game was told of. */
static HRESULT WINAPI Device_SetClipPlane(struct object *self, UINT index, void *plane) {
    index = min(index, self->display.last_clip_plane);
    HRESULT result = real_Device_SetClipPlane(self, index, plane);
    RECORD_IF(result, record_Device_SetClipPlane(self, index, plane));
    return result;
}

static HRESULT WINAPI Device_GetClipPlane(struct object *self, UINT index, void *plane) {
    return real_Device_GetClipPlane(self, min(index, self->display.last_clip_plane), plane);
}

/* Notes where a device or a swap chain shows its frames. A game may leave their size and format to Direct3D. */
static struct parameters settle(struct object *self, const D3DPRESENT_PARAMETERS *asked) {
    D3DDEVICE_CREATION_PARAMETERS creation = {0};
    real_Device_GetCreationParameters(self->device, &creation);
    self->display.output = (struct output){asked->hDeviceWindow ? asked->hDeviceWindow : creation.hFocusWindow, !asked->Windowed};

    enum { BEFORE_WINDOW = offsetof(D3DPRESENT_PARAMETERS, SwapEffect) / sizeof(UINT) + 1 };
    struct parameters settled = {{0}};
    memcpy(settled.words, asked, BEFORE_WINDOW * sizeof(UINT));
    memcpy(settled.words + BEFORE_WINDOW + 1, &asked->Windowed, sizeof settled - (BEFORE_WINDOW + 1) * sizeof(UINT));

    struct object *back = NULL;
    HRESULT result = self->kind == KIND_SwapChain ? real_SwapChain_GetBackBuffer(self, 0, D3DBACKBUFFER_TYPE_MONO, &back)
#if D3D == 8
                                                  : real_Device_GetBackBuffer(self, 0, D3DBACKBUFFER_TYPE_MONO, &back);
#else
                                                  : real_Device_GetBackBuffer(self, 0, 0, D3DBACKBUFFER_TYPE_MONO, &back);
#endif
    if (borrow(result, &back)) {
        struct description description = describe(back);
        settled.words[0] = description.width;
        settled.words[1] = description.height;
        settled.words[2] = description.format;
    }
    return settled;
}

/* Names the device's own swap chain, which a game can also reach as the container of a back buffer. */
static void start_device(struct object *device) {
    set_recording(device, FALSE);
#if D3D == 9
    struct object *chain = NULL;
    borrow(Device_GetSwapChain(device, 0, &chain), &chain);
#endif
}

/* Makes a device in its default state agree with the caps that the game is told. */
static void follow_caps(struct object *device) {
    CAPS caps = {0};
    UINT largest_point;
    Device_GetDeviceCaps(device, &caps);
    device->display.last_clip_plane = caps.MaxUserClipPlanes - 1;
    memcpy(&largest_point, &caps.MaxPointSize, sizeof largest_point);
    real_Device_SetRenderState(device, D3DRS_POINTSIZE_MAX, largest_point);
}

static void record_device(struct object *self, UINT adapter, UINT type, UINT flags, const void *asked, struct object **out) {
    struct parameters settled = settle(*out, asked);
    follow_caps(*out);
    (*out)->display.is_extended = self->display.is_extended;
#if D3D == 9
    if (self->display.is_extended) {
        record_Direct3D_CreateDeviceEx(self, adapter, type, NULL, flags, &settled, NULL, out);
    } else
#endif
        record_Direct3D_CreateDevice(self, adapter, type, NULL, flags, &settled, out);
    start_device(*out);
}

static void record_reset(struct object *self, const void *asked) {
    struct parameters settled = settle(self, asked);
#if D3D == 9
    if (self->display.is_extended) {
        record_Device_ResetEx(self, &settled, NULL);
    } else
#endif
    {
        record_Device_Reset(self, &settled);
        follow_caps(self);
    }
    start_device(self);
}

/* A pure device answers no getters, and we need some. */
static HRESULT WINAPI Direct3D_CreateDevice(struct object *self, UINT adapter, UINT type, void *window, UINT flags,
                                            void *parameters, struct object **out) {
    HRESULT result = real_Direct3D_CreateDevice(self, adapter, type, window, flags & ~D3DCREATE_PUREDEVICE, parameters, out);
    RECORD_IF(result, record_device(self, adapter, type, flags, parameters, out));
    return result;
}

static HRESULT WINAPI Device_Reset(struct object *self, void *parameters) {
    HRESULT result = real_Device_Reset(self, parameters);
    RECORD_IF(D3D_OK, forget_bindings(self));
    RECORD_IF(result, record_reset(self, parameters));
    return result;
}

static HRESULT WINAPI Device_CreateAdditionalSwapChain(struct object *self, void *parameters, struct object **out) {
    struct parameters settled;
    HRESULT result = real_Device_CreateAdditionalSwapChain(self, parameters, out);
    RECORD_IF(result, settled = settle(*out, parameters), record_Device_CreateAdditionalSwapChain(self, &settled, out));
    return result;
}

static const struct output *output_of(const struct object *self) {
    return self->is_found ? &self->device->display.output : &self->display.output;
}

/* Says where the frame is on the screen, and takes the lock for the record of its Present. */
static void begin_present(struct object *self, HWND other_window) {
    const struct output *output = output_of(self);
    HWND window = other_window ? other_window : output->window;
    RECT client = {0};
    POINT corner = {0};
    GetClientRect(window, &client);
    ClientToScreen(window, &corner);
    enter();
    bury_ended();
    record_Proxy_Window(corner.x, corner.y, client.right, client.bottom, output->full_screen);
}

static void end_present(void) {
    end_frame();
    leave();
    hold_to_frame_rate();
}

/* What a real Present would have returned. */
static HRESULT presence(struct object *self) {
#if D3D == 9
    if (self->device->display.is_extended) {
        return real_Device_CheckDeviceState(self->device, output_of(self)->window);
    }
#endif
    return FAILED(real_Device_TestCooperativeLevel(self->device)) ? D3DERR_DEVICELOST : D3D_OK;
}

static HRESULT WINAPI Device_Present(struct object *self, void *from, void *to, void *window, void *dirty) {
    begin_present(self, window);
    record_Device_Present(self, from, to, window, dirty);
    end_present();
    return shows_on_host ? real_Device_Present(self, from, to, window, dirty) : presence(self);
}

#if D3D == 8
static HRESULT WINAPI SwapChain_Present(struct object *self, void *from, void *to, void *window, void *dirty) {
    begin_present(self, window);
    record_SwapChain_Present(self, from, to, window, dirty);
    end_present();
    return shows_on_host ? real_SwapChain_Present(self, from, to, window, dirty) : presence(self);
}
#else
static HRESULT WINAPI SwapChain_Present(struct object *self, void *from, void *to, void *window, void *dirty, UINT flags) {
    begin_present(self, window);
    record_SwapChain_Present(self, from, to, window, dirty, flags);
    end_present();
    return shows_on_host ? real_SwapChain_Present(self, from, to, window, dirty, flags) : presence(self);
}

static HRESULT WINAPI Device_PresentEx(struct object *self, void *from, void *to, void *window, void *dirty, UINT flags) {
    begin_present(self, window);
    record_Device_PresentEx(self, from, to, window, dirty, flags);
    end_present();
    return shows_on_host ? real_Device_PresentEx(self, from, to, window, dirty, flags) : presence(self);
}

static HRESULT WINAPI Direct3D_CreateDeviceEx(struct object *self, UINT adapter, UINT type, void *window, UINT flags,
                                              void *parameters, void *mode, struct object **out) {
    HRESULT result =
        real_Direct3D_CreateDeviceEx(self, adapter, type, window, flags & ~D3DCREATE_PUREDEVICE, parameters, mode, out);
    RECORD_IF(result, record_device(self, adapter, type, flags, parameters, out));
    return result;
}

static HRESULT WINAPI Device_ResetEx(struct object *self, void *parameters, void *mode) {
    HRESULT result = real_Device_ResetEx(self, parameters, mode);
    RECORD_IF(result, record_reset(self, parameters));
    return result;
}

/* Nothing is ever paged out of the JVM. */
static HRESULT WINAPI Device_CheckResourceResidency(struct object *self, void *resources, UINT count) {
    (void)self, (void)resources, (void)count;
    return D3D_OK;
}
#endif

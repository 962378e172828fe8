/* The real Direct3D answers all queries but those of occlusion, which count what only the JVM has drawn. */

static HRESULT WINAPI Query_Issue(struct object *self, UINT flags) {
    HRESULT result = real_Query_Issue(self, flags);
    if (flags == D3DISSUE_BEGIN || flags == D3DISSUE_END) {
        RECORD_IF(result, self->query.progress = flags == D3DISSUE_END ? ENDED : BEGUN, record_Query_Issue(self, flags));
    }
    return result;
}

static HRESULT WINAPI Query_GetData(struct object *self, void *data, UINT size, UINT flags) {
    if (self->query.progress < ENDED || real_Query_GetType(self) != D3DQUERYTYPE_OCCLUSION) {
        return real_Query_GetData(self, data, size, flags);
    }
    if (data && size) {
        enter();
        if (self->query.progress == ENDED) {
            self->query.progress = COUNTED;
            self->query.count = 1; /* without an answer, the game had better draw the thing */
            record_Proxy_Count(self);
            get_answer(&self->query.count, sizeof self->query.count);
        }
        UINT64 count = self->query.count; /* drivers fill as many as eight bytes */
        memcpy(data, &count, min(size, sizeof count));
        leave();
    }
    return D3D_OK;
}

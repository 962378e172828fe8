/* The connection to the JVM. Calls gather in a buffer, which is sent when it is full, at Present, and with a question.
   Every answer is a word that counts its bytes, and those bytes. After any failure the game goes on without the JVM. */

#define PIPE_MAGIC 0x53433357 /* "W3CS" */
#define TOKEN_LENGTH 32
#define MOST_FORMATS 256
#define NULL_ARRAY 0xFFFFFFFF
#define BLIND_FRAME_MICROS 16667

/* How a format lies in memory. */
struct format {
    UINT id, block_edge, block_bytes;
    enum {
        IN_ROWS,
        IN_PLANES,    /* half as many rows again follow, in a layout that depends on the pitch */
        IN_ONE_PIECE, /* Direct3D takes a vendor's blocks for one byte a texel, so its pitch means nothing */
    } layout;
};

static struct {
    SOCKET socket;
    BOOL is_open;
    BOOL owes_receipt; /* for the last frame */
    UINT frame_micros, next_frame_at;
    struct format formats[MOST_FORMATS];
    UINT used;
    BYTE buffer[256 << 10];
} pipe;

static void pipe_close(void) {
    if (pipe.is_open) {
        closesocket(pipe.socket);
    }
    pipe.is_open = FALSE;
    pipe.frame_micros = shows_on_host ? 0 : BLIND_FRAME_MICROS;
}

static void send_all(const BYTE *bytes, UINT size) {
    while (size > 0 && pipe.is_open) {
        int sent = send(pipe.socket, (const char *)bytes, size, 0);
        if (sent <= 0) {
            pipe_close();
            return;
        }
        bytes += sent;
        size -= sent;
    }
}

static void flush(void) {
    send_all(pipe.buffer, pipe.used);
    pipe.used = 0;
}

static inline void put_word(UINT word) {
    if (pipe.used > sizeof pipe.buffer - sizeof word) {
        flush();
    }
    memcpy(pipe.buffer + pipe.used, &word, sizeof word);
    pipe.used += sizeof word;
}

static inline void put_float(float value) {
    UINT bits;
    memcpy(&bits, &value, sizeof bits);
    put_word(bits);
}

static inline void put_object(const struct object *object) {
    put_word(object ? object->id : 0);
}

static void put_bytes(const void *bytes, UINT size) {
    if (size > sizeof pipe.buffer - pipe.used) {
        flush();
    }
    if (size > sizeof pipe.buffer) {
        send_all(bytes, size);
    } else {
        copy_bytes(pipe.buffer + pipe.used, bytes, size);
        pipe.used += size;
    }
}

static void put_array(const void *elements, UINT count, UINT element_bytes) {
    put_word(elements ? count : NULL_ARRAY);
    if (elements) {
        put_bytes(elements, count * element_bytes);
    }
}

/* Leaves the memory as it is, or partly filled, if the pipe closes. */
static void get_bytes(void *into, UINT size) {
    for (char *at = into; size > 0 && pipe.is_open;) {
        int received = recv(pipe.socket, at, size, 0);
        if (received <= 0) {
            pipe_close();
            return;
        }
        at += received;
        size -= received;
    }
}

/* Waits until the JVM has taken the last frame. Its receipt says how long a frame lasts. */
static void await_receipt(void) {
    if (pipe.owes_receipt) {
        struct {
            UINT size, frame_micros;
        } receipt = {0};
        pipe.owes_receipt = FALSE;
        get_bytes(&receipt, sizeof receipt);
        pipe.frame_micros = pipe.is_open ? receipt.frame_micros : pipe.frame_micros;
    }
}

/* Returns whether the answer to the last call has so many bytes, which the caller then reads. Any other is dropped. */
static BOOL await_answer(UINT size) {
    UINT actual = 0;
    flush();
    await_receipt();
    get_bytes(&actual, sizeof actual);
    if (actual == size) {
        return pipe.is_open;
    }
    for (UINT part; actual > 0; actual -= part) {
        part = min(actual, (UINT)sizeof pipe.buffer);
        get_bytes(pipe.buffer, part);
    }
    return FALSE;
}

static void get_answer(void *into, UINT size) {
    if (await_answer(size)) {
        get_bytes(into, size);
    }
}

/* Lets the JVM refuse what the real Direct3D has allowed. */
static void get_verdict(HRESULT *result) {
    HRESULT verdict = D3D_OK;
    get_answer(&verdict, sizeof verdict);
    *result = verdict == D3D_OK ? *result : verdict;
}

/* Sends a frame. The game may be one frame ahead of the JVM, so that both work at once. */
static void end_frame(void) {
    flush();
    await_receipt();
    pipe.owes_receipt = TRUE;
}

/* Sleeps as vertical sync would. A late frame is not made up for by more than one frame. Call it without the lock. */
static void hold_to_frame_rate(void) {
    enter();
    INT interval = pipe.frame_micros;
    UINT now = timeGetTime() * 1000;
    INT early = pipe.next_frame_at - now;
    if (early < -interval || early > interval) {
        pipe.next_frame_at = now;
        early = 0;
    }
    pipe.next_frame_at += interval;
    leave();
    if (early >= 1000) {
        Sleep(early / 1000);
    }
}

static const struct format *find_format(UINT id) {
    for (UINT i = 0; i < MOST_FORMATS && pipe.formats[i].block_bytes; i++) {
        if (pipe.formats[i].id == id) {
            return &pipe.formats[i];
        }
    }
    return NULL;
}

/* Connects to the loopback port in W3CS_PROXY, which is "PORT:TOKEN". */
static BOOL pipe_open(UINT table_checksum) {
    char setting[sizeof "65535:" + TOKEN_LENGTH];
    UINT length = GetEnvironmentVariableA("W3CS_PROXY", setting, sizeof setting), port = 0;
    WSADATA unused;
    if (length < TOKEN_LENGTH + 2 || length >= sizeof setting || WSAStartup(MAKEWORD(2, 2), &unused)) {
        return FALSE;
    }
    for (UINT i = 0; i < length - TOKEN_LENGTH - 1; i++) {
        port = 10 * port + setting[i] - '0';
    }
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = __builtin_bswap16((USHORT)port)};
    address.sin_addr.s_addr = __builtin_bswap32(INADDR_LOOPBACK);
    pipe.socket = WSASocketW(AF_INET, SOCK_STREAM, IPPROTO_TCP, NULL, 0, WSA_FLAG_NO_HANDLE_INHERIT);
    pipe.is_open = pipe.socket != INVALID_SOCKET;
    BOOL on = TRUE;
    if (connect(pipe.socket, (struct sockaddr *)&address, sizeof address)
        || setsockopt(pipe.socket, IPPROTO_TCP, TCP_NODELAY, (char *)&on, sizeof on)) {
        pipe_close();
    }
    put_word(PIPE_MAGIC);
    put_bytes(setting + length - TOKEN_LENGTH, TOKEN_LENGTH);
    put_word(D3D);
    put_word(table_checksum);
    get_answer(pipe.formats, sizeof pipe.formats);
    if (pipe.is_open) {
        pipe.frame_micros = 0;
        timeBeginPeriod(1);
    }
    return pipe.is_open;
}

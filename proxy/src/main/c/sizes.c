/* How much memory an argument points at, where Direct3D leaves that unsaid. */

static UINT element_count(UINT primitive_type, UINT primitives) {
    switch (primitives ? primitive_type : 0) {
    case D3DPT_POINTLIST:
        return primitives;
    case D3DPT_LINELIST:
        return 2 * primitives;
    case D3DPT_LINESTRIP:
        return primitives + 1;
    case D3DPT_TRIANGLELIST:
        return 3 * primitives;
    case D3DPT_TRIANGLESTRIP:
    case D3DPT_TRIANGLEFAN:
        return primitives + 2;
    default:
        return 0;
    }
}

static UINT index_bytes(UINT format) {
    return format == D3DFMT_INDEX32 ? sizeof(UINT) : sizeof(WORD);
}

#define RANGE_OF(type)                                    \
    type lowest = (type)-1, highest = 0;                  \
    for (UINT i = 0; i < count; i++) {                    \
        type index = ((const type *)indices)[i];          \
        lowest = index < lowest ? index : lowest;         \
        highest = index > highest ? index : highest;      \
    }                                                     \
    return (struct range){lowest, (UINT)highest + 1}

/* Games pass any numbers as the range of their indices, so it is found from the indices. */
static struct range index_range(const void *indices, UINT format, UINT count) {
    if (!indices || !count) {
        return (struct range){0, 0};
    } else if (format == D3DFMT_INDEX32) {
        RANGE_OF(UINT);
    } else {
        RANGE_OF(WORD);
    }
}

static UINT declaration_length(const void *declaration) {
    UINT length = 0;
#if D3D == 8
    for (const DWORD *tokens = declaration; tokens[length] != D3DVSD_END(); length++) {
        DWORD token = tokens[length], type = token >> D3DVSD_TOKENTYPESHIFT;
        if (type == D3DVSD_TOKEN_CONSTMEM) {
            length += 4 * ((token & D3DVSD_CONSTCOUNTMASK) >> D3DVSD_CONSTCOUNTSHIFT);
        } else if (type == D3DVSD_TOKEN_EXT) {
            length += (token & D3DVSD_EXTCOUNTMASK) >> D3DVSD_EXTCOUNTSHIFT;
        }
    }
#else
    const D3DVERTEXELEMENT9 *elements = declaration, end = D3DDECL_END();
    while (elements[length].Stream != end.Stream) {
        length++;
    }
#endif
    return length + 1;
}

/* Comments and constants may hold any bits, so they are stepped over. Other operands have their top bit set. */
static UINT shader_bytes(const void *function) {
    enum { OPERAND = 0x80000000, DEFB = 47, DEFI = 48 };
    const DWORD *tokens = function;
    UINT at = 1;
    for (; tokens[at] != D3DSIO_END; at++) {
        UINT opcode = tokens[at] & (OPERAND | D3DSI_OPCODE_MASK);
        if (opcode == D3DSIO_COMMENT) {
            at += (tokens[at] & D3DSI_COMMENTSIZE_MASK) >> D3DSI_COMMENTSIZE_SHIFT;
        } else if (opcode == D3DSIO_DEF || opcode == DEFI) {
            at += 5;
        } else if (opcode == DEFB) {
            at += 2;
        }
    }
    return (at + 1) * sizeof(DWORD);
}

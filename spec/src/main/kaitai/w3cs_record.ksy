meta:
  id: w3cs_record
  title: W3CS record
  license: Apache-2.0
  ks-version: '0.11'
  endian: le
doc: One record of a RESOURCE, FRAME or RESOURCE_BUNDLE message. The body of an unknown opcode is bytes.
doc-ref: version-1.md, sections 5 to 8
seq:
  - id: header
    type: header
  - id: body
    size: header.len_body
    type:
      switch-on: header.opcode
      cases:
        1: frame_state
        2: create_buffer
        3: update_buffer
        4: create_texture
        5: update_texture
        6: destroy_resource
        7: define_blob
        8: define_blob_xor
        9: define_blob_xor_mask
        10: reset_blob_cache
        11: define_blob_float16_delta
        12: update_texture_blob
        13: resource_snapshot_begin
        14: resource_snapshot_end
        16: set_render_state
        17: set_transform
        18: set_texture
        19: set_fvf
        20: set_stream_source
        21: set_indices
        22: set_material
        23: set_light
        24: light_enable
        25: set_texture_stage_state
        26: set_sampler_state
        27: set_viewport
        28: set_scissor
        29: clear
        30: set_cursor
        31: show_cursor
        32: draw_primitive
        33: draw_indexed_primitive
        34: set_world_transform_compact
        35: define_unit
        36: update_texture_delta
        37: clear_rectangles
        38: frame_textures
        39: derive_texture
        64: set_vertex_shader
        65: set_pixel_shader
        66: set_vertex_declaration
        67: set_vertex_float
        68: set_vertex_int
        69: set_vertex_bool
        70: set_pixel_float
        71: set_pixel_int
        72: set_pixel_bool
        73: set_shader_sampler_state
        74: set_shader_texture
        75: set_clip_plane
        76: create_any_texture
        77: set_target
        78: set_sampled_surface
        79: copy_surface
        80: load_surface
        81: query
types:
  header:
    seq:
      - id: opcode
        type: u1
      - id: flags
        type: u1
      - id: reserved
        contents: [0, 0]
      - id: len_body
        type: u4
        valid:
          expr: _ <= _io.size - _io.pos
    instances:
      is_optional:
        value: (flags & 1) != 0
  blob_identity:
    seq:
      - id: id
        type: u4
      - id: byte_size
        type: u4
      - id: hash_a
        type: u8
      - id: hash_b
        type: u8
  texture_region:
    seq:
      - id: id
        type: u4
      - id: generation
        type: u4
      - id: mip_level
        type: u4
      - id: x
        type: u4
      - id: y
        type: u4
      - id: width
        type: u4
      - id: height
        type: u4
      - id: pitch
        type: u4
      - id: format
        type: u4
      - id: byte_size
        type: u4
  surface:
    seq:
      - id: id
        type: u4
      - id: format
        type: u4
      - id: width
        type: u4
      - id: height
        type: u4
      - id: shape
        type: u4
      - id: mip_levels
        type: u4
      - id: samples
        type: u4
  surface_image:
    seq:
      - id: surface
        type: surface
      - id: face
        type: u4
      - id: mip_level
        type: u4
  surface_area:
    seq:
      - id: image
        type: surface_image
      - id: left
        type: u4
      - id: top
        type: u4
      - id: right
        type: u4
      - id: bottom
        type: u4
  frame_state:
    seq:
      - id: state_version
        type: u4
  create_buffer:
    seq:
      - id: id
        type: u4
      - id: generation
        type: u4
      - id: byte_size
        type: u4
      - id: usage
        type: u4
      - id: format
        type: u4
      - id: pool
        type: u4
      - id: kind
        type: u1
  update_buffer:
    seq:
      - id: id
        type: u4
      - id: generation
        type: u4
      - id: offset
        type: u4
      - id: byte_size
        type: u4
      - id: data
        size-eos: true
        valid:
          expr: _.length == byte_size
  create_texture:
    seq:
      - id: id
        type: u4
      - id: generation
        type: u4
      - id: width
        type: u4
      - id: height
        type: u4
      - id: mip_levels
        type: u4
      - id: usage
        type: u4
      - id: format
        type: u4
      - id: pool
        type: u4
  update_texture:
    seq:
      - id: region
        type: texture_region
      - id: data
        size-eos: true
        valid:
          expr: _.length == region.byte_size
  destroy_resource:
    seq:
      - id: id
        type: u4
  define_blob:
    seq:
      - id: identity
        type: blob_identity
      - id: data
        size-eos: true
        valid:
          expr: _.length == identity.byte_size
  define_blob_xor:
    seq:
      - id: identity
        type: blob_identity
      - id: base_blob
        type: u4
      - id: data
        size-eos: true
        valid:
          expr: _.length == identity.byte_size
  define_blob_xor_mask:
    seq:
      - id: identity
        type: blob_identity
      - id: base_blob
        type: u4
    instances:
      len_byte_mask:
        value: (identity.byte_size + 7) / 8
      has_mask:
        value: 28 + len_byte_mask <= _io.size
      byte_mask:
        pos: 28
        size: len_byte_mask
        if: has_mask
      values:
        pos: 28 + len_byte_mask
        size-eos: true
        if: has_mask
        doc: One XOR byte for each bit of the mask.
  reset_blob_cache:
    seq: []
  define_blob_float16_delta:
    seq:
      - id: identity
        type: blob_identity
      - id: base_blob
        type: u4
      - id: stride
        type: u4
      - id: fvf
        type: u4
    instances:
      len_float_mask:
        value: (identity.byte_size + 31) / 32
      len_byte_mask:
        value: (identity.byte_size + 7) / 8
      has_masks:
        value: 36 + len_float_mask + len_byte_mask <= _io.size
      float_mask:
        pos: 36
        size: len_float_mask
        if: has_masks
      byte_mask:
        pos: 36 + len_float_mask
        size: len_byte_mask
        if: has_masks
      values:
        pos: 36 + len_float_mask + len_byte_mask
        size-eos: true
        if: has_masks
        doc: A binary16 for each bit of the float mask, then an XOR byte for each bit of the byte mask.
  update_texture_blob:
    seq:
      - id: region
        type: texture_region
      - id: blob
        type: u4
  resource_snapshot_begin:
    seq: []
  resource_snapshot_end:
    seq: []
  set_render_state:
    seq:
      - id: state
        type: u4
      - id: value
        type: u4
  set_transform:
    seq:
      - id: state
        type: u4
      - id: matrix
        type: f4
        repeat: expr
        repeat-expr: 16
  set_texture:
    seq:
      - id: stage
        type: u4
      - id: texture
        type: u4
      - id: generation
        type: u4
  set_fvf:
    seq:
      - id: fvf
        type: u4
  set_stream_source:
    seq:
      - id: stream
        type: u4
      - id: buffer
        type: u4
      - id: generation
        type: u4
      - id: offset
        type: u4
      - id: stride
        type: u4
  set_indices:
    seq:
      - id: buffer
        type: u4
      - id: generation
        type: u4
  set_material:
    seq:
      - id: diffuse
        type: f4
        repeat: expr
        repeat-expr: 4
      - id: ambient
        type: f4
        repeat: expr
        repeat-expr: 4
      - id: specular
        type: f4
        repeat: expr
        repeat-expr: 4
      - id: emissive
        type: f4
        repeat: expr
        repeat-expr: 4
      - id: power
        type: f4
  set_light:
    seq:
      - id: index
        type: u4
      - id: type
        type: u4
      - id: diffuse
        type: f4
        repeat: expr
        repeat-expr: 4
      - id: specular
        type: f4
        repeat: expr
        repeat-expr: 4
      - id: ambient
        type: f4
        repeat: expr
        repeat-expr: 4
      - id: position
        type: f4
        repeat: expr
        repeat-expr: 3
      - id: direction
        type: f4
        repeat: expr
        repeat-expr: 3
      - id: range
        type: f4
      - id: falloff
        type: f4
      - id: attenuation
        type: f4
        repeat: expr
        repeat-expr: 3
      - id: theta
        type: f4
      - id: phi
        type: f4
  light_enable:
    seq:
      - id: index
        type: u4
      - id: enabled
        type: u4
  set_texture_stage_state:
    seq:
      - id: stage
        type: u4
      - id: state
        type: u4
      - id: value
        type: u4
  set_sampler_state:
    seq:
      - id: sampler
        type: u4
      - id: state
        type: u4
      - id: value
        type: u4
  set_viewport:
    seq:
      - id: x
        type: u4
      - id: y
        type: u4
      - id: width
        type: u4
      - id: height
        type: u4
      - id: min_z
        type: f4
      - id: max_z
        type: f4
  set_scissor:
    seq:
      - id: left
        type: s4
      - id: top
        type: s4
      - id: right
        type: s4
      - id: bottom
        type: s4
  clear:
    seq:
      - id: rectangles
        type: u4
      - id: flags
        type: u4
      - id: color
        type: u4
      - id: depth
        type: f4
      - id: stencil
        type: u4
  clear_rectangles:
    seq:
      - id: clear
        type: clear
      - id: edges
        doc: Each rectangle as left, top, right and bottom, all s4.
        size-eos: true
        valid:
          expr: _.length == clear.rectangles * 16
  set_cursor:
    seq:
      - id: hot_x
        type: u4
      - id: hot_y
        type: u4
      - id: width
        type: u4
      - id: height
        type: u4
      - id: pitch
        type: u4
      - id: format
        type: u4
      - id: byte_size
        type: u4
      - id: data
        size-eos: true
        valid:
          expr: _.length == byte_size
  show_cursor:
    seq:
      - id: visible
        type: u4
  draw_primitive:
    seq:
      - id: primitive
        type: u4
      - id: start_vertex
        type: u4
      - id: primitive_count
        type: u4
      - id: vertex_blob
        type: u4
  draw_indexed_primitive:
    seq:
      - id: primitive
        type: u4
      - id: base_vertex
        type: s4
      - id: min_vertex
        type: u4
      - id: num_vertices
        type: u4
      - id: start_index
        type: u4
      - id: primitive_count
        type: u4
      - id: vertex_blob
        type: u4
      - id: index_blob
        type: u4
  set_world_transform_compact:
    seq:
      - id: binary16
        type: u2
        repeat: expr
        repeat-expr: 13
        doc: Elements 0 to 11 and 15.
      - id: translation
        type: f4
        repeat: expr
        repeat-expr: 3
        doc: Elements 12 to 14.
  define_unit:
    doc: Version 2 only.
    seq:
      - id: unit
        size-eos: true
  update_texture_delta:
    doc: Version 2 only.
    seq:
      - id: region
        type: texture_region
      - id: base_generation
        type: u4
      - id: checksum
        type: u4
      - id: data
        size-eos: true
        valid:
          expr: _.length == region.byte_size
  frame_textures:
    doc: Version 2 only.
    seq:
      - id: oldest
        type: u4
      - id: byte_size
        type: u4
  derive_texture:
    doc: Version 2 only.
    seq:
      - id: id
        type: u4
      - id: generation
        type: u4
      - id: base
        type: u4
      - id: patches
        size-eos: true
  set_vertex_shader:
    seq:
      - id: blob
        type: u4
  set_pixel_shader:
    seq:
      - id: blob
        type: u4
  set_vertex_declaration:
    seq:
      - id: count
        type: u4
      - id: elements
        size-eos: true
        doc: As rule 8.11 gives them.
        valid:
          expr: _.length == count * 4
  set_vertex_float:
    seq:
      - id: index
        type: u4
      - id: value
        type: f4
        repeat: expr
        repeat-expr: 4
      - id: following
        size-eos: true
        doc: The values of the next constants.
        valid:
          expr: _.length % 16 == 0
  set_vertex_int:
    seq:
      - id: index
        type: u4
      - id: value
        type: s4
        repeat: expr
        repeat-expr: 4
  set_vertex_bool:
    seq:
      - id: index
        type: u4
      - id: value
        type: u4
  set_pixel_float:
    seq:
      - id: index
        type: u4
      - id: value
        type: f4
        repeat: expr
        repeat-expr: 4
      - id: following
        size-eos: true
        doc: The values of the next constants.
        valid:
          expr: _.length % 16 == 0
  set_pixel_int:
    seq:
      - id: index
        type: u4
      - id: value
        type: s4
        repeat: expr
        repeat-expr: 4
  set_pixel_bool:
    seq:
      - id: index
        type: u4
      - id: value
        type: u4
  set_shader_sampler_state:
    seq:
      - id: sampler
        type: u4
      - id: state
        type: u4
      - id: value
        type: u4
  set_shader_texture:
    seq:
      - id: sampler
        type: u4
      - id: texture
        type: u4
      - id: generation
        type: u4
  set_clip_plane:
    seq:
      - id: index
        type: u4
      - id: value
        type: f4
        repeat: expr
        repeat-expr: 4
  create_any_texture:
    seq:
      - id: texture
        type: create_texture
      - id: shape
        type: u4
      - id: depth
        type: u4
  set_target:
    seq:
      - id: index
        type: u4
      - id: image
        type: surface_image
  set_sampled_surface:
    seq:
      - id: sampler
        type: u4
      - id: surface
        type: surface
  copy_surface:
    seq:
      - id: filter
        type: u4
      - id: source
        type: surface_area
      - id: target
        type: surface_area
  load_surface:
    seq:
      - id: surface
        type: surface
  query:
    seq:
      - id: kind
        type: u4
      - id: id
        type: u4

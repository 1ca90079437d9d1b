#include "io/gltf/draco_decoder.h"

#include <draco/compression/decode.h>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

struct vrrigi_draco_mesh : draco::Mesh {
};

namespace
{

// What the decoder keeps while it works: tables for each triangle, more for each attribute with seams of its own, and
// quantised copies of the values.
const uint64_t WORK_A_TRIANGLE = 128, WORK_A_SEAMED_TRIANGLE = 64, COPIES_OF_VALUES = 4;

// Draco allocates whatever a stream claims. This asks first, at the two points where the claims are known.
template <class Decoder> class Asking : public Decoder
{
  public:
    Asking(vrrigi_draco_claim_fn claim, void *user) : claim_(claim), user_(user)
    {
    }

    vrrig_result run(draco::DecoderBuffer *stream, draco::Mesh *out)
    {
        if (this->Decode(draco::DecoderOptions(), stream, out).ok())
            return VRRIG_OK;
        return refusal_ != VRRIG_OK ? refusal_ : VRRIG_ERROR_DATA;
    }

  protected:
    // Both methods start with the numbers of vertices and triangles, in either order.
    bool DecodeGeometryData() override
    {
        draco::DecoderBuffer ahead = *this->buffer();
        uint32_t first, second;
        uint8_t seamed = 0;
        if (!draco::DecodeVarint(&first, &ahead) || !draco::DecodeVarint(&second, &ahead))
            return false;
        if (std::is_same<Decoder, draco::MeshEdgebreakerDecoder>::value && !ahead.Decode(&seamed))
            return false;
        const uint64_t count = std::max(first, second);
        const uint64_t work = count * (WORK_A_TRIANGLE + seamed * WORK_A_SEAMED_TRIANGLE);
        return ask(work / COPIES_OF_VALUES, work) && Decoder::DecodeGeometryData();
    }

    bool DecodeAllAttributes() override
    {
        const draco::PointCloud &points = *this->point_cloud();
        uint64_t size = 0;
        for (int32_t i = 0; i < points.num_attributes(); i++)
            size += uint64_t{points.num_points()} * points.attribute(i)->num_components() * sizeof(float);
        return ask(size, COPIES_OF_VALUES * size) && Decoder::DecodeAllAttributes();
    }

  private:
    bool ask(uint64_t size, uint64_t working_size)
    {
        refusal_ = claim_(user_, size, working_size);
        return refusal_ == VRRIG_OK;
    }

    vrrigi_draco_claim_fn claim_;
    void *user_;
    vrrig_result refusal_ = VRRIG_OK;
};

vrrig_result decode(const uint8_t *data, size_t size, vrrigi_draco_claim_fn claim, void *user, draco::Mesh *out)
{
    draco::DecoderBuffer stream;
    stream.Init(reinterpret_cast<const char *>(data), size);
    draco::DecoderBuffer ahead = stream;
    draco::DracoHeader header;
    // glTF allows version 2.2 of the stream alone.
    if (!draco::PointCloudDecoder::DecodeHeader(&ahead, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 || header.version_minor != 2)
        return VRRIG_ERROR_DATA;
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING)
        return Asking<draco::MeshEdgebreakerDecoder>(claim, user).run(&stream, out);
    return Asking<draco::MeshSequentialDecoder>(claim, user).run(&stream, out);
}

template <class Number>
bool convert(const draco::Mesh &mesh, const draco::PointAttribute &attribute, uint32_t width, void *out)
{
    for (uint32_t v = 0; v < mesh.num_points(); v++) {
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(v));
        Number *to = static_cast<Number *>(out) + size_t{v} * width;
        if (value.value() >= attribute.size() || !attribute.ConvertValue(value, static_cast<int8_t>(width), to))
            return false;
    }
    return true;
}

} // namespace

vrrig_result vrrigi_draco_mesh_decode(const uint8_t *data, size_t size, vrrigi_draco_claim_fn claim, void *user,
                                      vrrigi_draco_mesh **out)
try {
    std::unique_ptr<vrrigi_draco_mesh> mesh(new vrrigi_draco_mesh());
    const vrrig_result result = decode(data, size, claim, user, mesh.get());
    *out = result == VRRIG_OK ? mesh.release() : nullptr;
    return result;
} catch (const std::bad_alloc &) {
    return VRRIG_ERROR_MEMORY;
} catch (...) {
    return VRRIG_ERROR_DATA;
}

void vrrigi_draco_mesh_destroy(void *mesh)
{
    delete static_cast<vrrigi_draco_mesh *>(mesh);
}

uint32_t vrrigi_draco_vertex_count(const vrrigi_draco_mesh *mesh)
{
    return mesh->num_points();
}

uint32_t vrrigi_draco_triangle_count(const vrrigi_draco_mesh *mesh)
{
    return mesh->num_faces();
}

void vrrigi_draco_get_indices(const vrrigi_draco_mesh *mesh, uint32_t *out)
{
    for (uint32_t t = 0; t < mesh->num_faces(); t++)
        for (const draco::PointIndex &corner : mesh->face(draco::FaceIndex(t)))
            *out++ = corner.value();
}

bool vrrigi_draco_get_attribute(const vrrigi_draco_mesh *mesh, uint32_t id, int32_t component, uint32_t width,
                                void *out)
{
    const int32_t first_component = 5120;
    static bool (*const converters[])(const draco::Mesh &, const draco::PointAttribute &, uint32_t, void *) = {
        convert<int8_t>,  convert<uint8_t>,  convert<int16_t>, convert<uint16_t>,
        convert<int32_t>, convert<uint32_t>, convert<float>};
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    return attribute && converters[component - first_component](*mesh, *attribute, width, out);
}

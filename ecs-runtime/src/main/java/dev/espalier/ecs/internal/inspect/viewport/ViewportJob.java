package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.PrimitiveFieldReader;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.RecordCodec;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.EncodedFrame;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportFrameCall;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a {@link ViewportFrame}. The game's thread only copies fields; sorting and composing are left to the reader. */
public final class ViewportJob implements InspectionJob<EncodedFrame> {

    private record Sample(TypeDef type, Value value) {}

    private final @Nullable PositionFields position;
    private final ViewportStringTable strings = new ViewportStringTable();
    private final LevelScan level;
    private final @Nullable ReferenceArrowScan arrows;
    private final TileLayerScan tiling = new TileLayerScan();
    private final PositionDotScan dots;
    private final BodyOutlineScan bodies = new BodyOutlineScan();

    private final List<Sample> samples = new ArrayList<>();
    private @Nullable Schema schema;
    private StandardComponentNames standard = StandardComponentNames.NONE;
    private @Nullable String source;

    public ViewportJob(ViewportFrameCall call) {
        position = PositionFields.fromValue(call.position());
        level = new LevelScan(strings, call);
        arrows = call.arrows() ? new ReferenceArrowScan() : null;
        dots = new PositionDotScan(position, strings);
    }

    @Override
    public void prepare(Schema schema, Registry registry) {
        if (position != null) {
            PrimitiveFieldReader.prepare(registry, position.type(), position.x());
            PrimitiveFieldReader.prepare(registry, position.type(), position.y());
        }
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        if (schema == null) {
            survey(world);
        }
        return level.step(world, deadline)
                && tiling.step(world, deadline)
                && (arrows == null || arrows.step(world, Objects.requireNonNull(schema), deadline))
                && dots.step(world, deadline)
                && bodies.step(world, deadline);
    }

    private void survey(WorldAccess world) {
        schema = world.schema();
        standard = StandardComponentNames.of(LevelPools.of(world), schema);
        for (PoolAccess pool : world.pools()) {
            if (pool.size() > 0) {
                boolean untyped = pool.type().form() == TypeDef.Form.UNTYPED;
                samples.add(new Sample(pool.type(), untyped ? pool.read(pool.next(0)) : Value.ofNull()));
            }
        }
        source = AssetUriResolver.firstFile(world);
        if (level.isWhole()) {
            bodies.survey(world, schema);
        }
    }

    @Override
    public EncodedFrame finish() {
        Schema known = Objects.requireNonNull(schema);
        List<NumericComponentType> types = samples.stream()
                .filter(sample -> !sample.type.isHidden() && !LevelPools.isStandard(sample.type))
                .map(sample -> NumericComponentType.of(known, sample.type, sample.value))
                .filter(type -> type.fields().size() >= 2)
                .sorted(Comparator.comparing(NumericComponentType::title))
                .toList();
        ByteWriter data = level.written();
        dots.finish(data);
        bodies.finish(data, strings);
        List<ReferenceArrow> links = arrows == null ? List.of() : arrows.finish();
        return new EncodedFrame(
                level.rows(),
                strings.texts(),
                level.lists(),
                source,
                PositionFields.toValue(position),
                types.stream().map(NumericComponentType::toValue).toList(),
                standard.toValue(),
                RecordCodec.toValue(tiling.finish(source)),
                links.stream().map(ReferenceArrow::toValue).toList(),
                data.toArray());
    }
}

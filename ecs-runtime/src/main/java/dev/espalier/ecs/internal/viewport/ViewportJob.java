package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.assets.AssetLinks;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Frame}. The game's thread only copies fields; sorting and composing are left to the reader. */
public final class ViewportJob implements Job {
    public static final String METHOD = "viewport.frame";

    private record Sample(TypeDef type, Value value) {}

    private final @Nullable PositionFields position;
    private final Strings strings = new Strings();
    private final LevelScan level = new LevelScan(strings);
    private final TilingScan tiling = new TilingScan();
    private final DotScan dots;
    private final List<Sample> samples = new ArrayList<>();
    private @Nullable Schema schema;
    private @Nullable String transformType;
    private @Nullable String source;

    private ViewportJob(@Nullable PositionFields position) {
        this.position = position;
        this.dots = new DotScan(position, strings);
    }

    public static ViewportJob of(Value.Struct params) {
        return new ViewportJob(PositionFields.fromValue(params.get("position")));
    }

    /** The params that ask for the level components, and for these positions as dots. */
    public static Value.Struct params(@Nullable PositionFields position) {
        return Value.struct().put("position", PositionFields.toValue(position)).build();
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        if (schema == null) {
            survey(world);
        }
        return level.step(world, deadline) && tiling.step(world, deadline) && dots.step(world, deadline);
    }

    private void survey(WorldAccess world) {
        schema = world.schema();
        PoolAccess transforms = LevelPools.of(world).transforms();
        TypeDef transform = transforms == null ? schema.find(Transform2D.class.getName()) : transforms.type();
        transformType = transform == null ? null : transform.name();
        for (PoolAccess pool : world.pools()) {
            if (pool.size() > 0) {
                boolean untyped = pool.type().form() == TypeDef.Form.UNTYPED;
                samples.add(new Sample(pool.type(), untyped ? pool.read(pool.next(0)) : Value.ofNull()));
            }
        }
        source = AssetLinks.firstFile(world);
    }

    @Override
    public boolean needsDigest() {
        return dots.needsWarming();
    }

    @Override
    public void digest() {
        dots.warm();
    }

    @Override
    public Output finish() {
        Schema known = Objects.requireNonNull(schema);
        List<NumericType> types = samples.stream()
                .filter(sample -> !sample.type.isHidden() && !LevelPools.isStandard(sample.type))
                .map(sample -> NumericType.of(known, sample.type, sample.value))
                .filter(type -> type.fields().size() >= 2)
                .sorted(Comparator.comparing(NumericType::title))
                .toList();
        List<Sink> parts = new ArrayList<>(List.of(level.sink()));
        parts.addAll(dots.finish());
        return new Output(
                Frame.describe(level.rows(), strings, source, position, types, transformType, tiling.finish(source)),
                Sink.join(parts));
    }
}

package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.assets.AssetLinks;
import dev.espalier.ecs.internal.job.Job;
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
    private final LevelScan level;
    private final @Nullable ArrowScan arrows;
    private final TilingScan tiling = new TilingScan();
    private final DotScan dots;
    private final List<Sample> samples = new ArrayList<>();
    private @Nullable Schema schema;
    private Standard standard = Standard.NONE;
    private @Nullable String source;

    private ViewportJob(Value.Struct params) {
        position = PositionFields.fromValue(params.get("position"));
        level = new LevelScan(strings, params);
        arrows = params.get("arrows").equals(Value.of(true)) ? new ArrowScan() : null;
        dots = new DotScan(position, strings);
    }

    /** Takes the params that {@link Wanted} gives. */
    public static ViewportJob of(Value.Struct params) {
        return new ViewportJob(params);
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        if (schema == null) {
            survey(world);
        }
        return level.step(world, deadline)
                && tiling.step(world, deadline)
                && (arrows == null || arrows.step(world, Objects.requireNonNull(schema), deadline))
                && dots.step(world, deadline);
    }

    private void survey(WorldAccess world) {
        schema = world.schema();
        standard = Standard.of(LevelPools.of(world), schema);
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
        List<Arrow> links = arrows == null ? List.of() : arrows.finish();
        Value description = Value.struct()
                .put("rows", level.rows())
                .put("strings", strings.toValue())
                .put("lists", level.lists())
                .put("source", source)
                .put("position", PositionFields.toValue(position))
                .put(
                        "types",
                        Value.items(types.stream().map(NumericType::toValue).toList()))
                .put("standard", standard.toValue())
                .put("tiling", tiling.finish(source).toValue())
                .put("arrows", Value.items(links.stream().map(Arrow::toValue).toList()))
                .build();
        return new Output(description, Sink.join(parts));
    }
}

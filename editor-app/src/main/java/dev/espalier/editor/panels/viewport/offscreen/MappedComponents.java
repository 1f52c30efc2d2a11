package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspects;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.inspect.viewport.ViewportJob;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.panels.viewport.mapping.ResolvedMappings;
import dev.espalier.editor.panels.viewport.render.AtlasRegionLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Gives entities the standard components that their project's mapping stands for, as the viewport works them out. */
final class MappedComponents {
    private MappedComponents() {}

    /** Says whether any entity has a mapped type. */
    static boolean add(World world, Project project, LevelTextures textures, Consumer<String> warnings) {
        WorldAccess inside = WorldInternals.inside(world);
        ResolvedMappings resolved = ResolvedMappings.of(Optional.of(project), inside.schema());
        resolved.problems().forEach(warnings);
        ViewportMapping mapping = resolved.mapping();
        if (mapping.types().isEmpty()) {
            return false;
        }
        ViewportJob job = new ViewportJob(new ViewportRequest(null, mapping, false, List.of(), List.of()).params());
        while (!job.step(inside, System.nanoTime() + Integer.MAX_VALUE)) {
            // A step ends at its deadline, and the next one goes on from there.
        }
        ViewportFrame frame = ViewportFrame.decode(job.finish(), mapping);
        Map<Entity, Double> orders = new HashMap<>();
        boolean any = false;
        for (LevelNode node : frame.nodes()) {
            MappedAspects mapped = node.mapped();
            if (mapped == null) {
                continue;
            }
            any = true;
            Entity entity = Entity.of(node.entity());
            if (node.transform() == null) {
                world.add(entity, transformOf(frame.above(node).inverse().times(node.world())));
            }
            if (mapped.hasSprite()) {
                addSprite(world, entity, Objects.requireNonNull(node.sprite()), mapping.pixelsPerUnit(), textures);
            }
            if (mapped.hasShape()) {
                world.add(entity, Objects.requireNonNull(node.shape()));
            }
            if (mapped.slots().containsKey(MappedAspect.ORDER)) {
                orders.put(entity, mapped.order() + 0.0);
            }
        }
        rank(world, orders);
        return any;
    }

    private static Transform2D transformOf(Affine2D local) {
        Transform2D place = new Transform2D((float) local.tx(), (float) local.ty());
        place.rotation = (float) local.rotation();
        place.scaleX = (float) local.scaleX();
        place.scaleY = (float) local.scaleY();
        return place;
    }

    private static void addSprite(
            World world, Entity entity, Sprite sprite, double pixelsPerUnit, LevelTextures textures) {
        int width = sprite.sourceWidth > 0 ? sprite.sourceWidth : textures.width(sprite.image);
        int height = sprite.sourceHeight > 0 ? sprite.sourceHeight : textures.height(sprite.image);
        sprite.width = sprite.width > 0 ? sprite.width : (float) (width / pixelsPerUnit);
        sprite.height = sprite.height > 0 ? sprite.height : (float) (height / pixelsPerUnit);
        world.add(entity, sprite);
        List<Integer> splits = textures.splits(sprite.image);
        if (!splits.isEmpty() && !world.has(entity, NineSlice.class)) {
            world.add(entity, AtlasRegionLoader.slicesOf(splits, pixelsPerUnit));
        }
    }

    /** A game's own order may be a fraction, so every order becomes its rank among them all. */
    private static void rank(World world, Map<Entity, Double> mapped) {
        Map<Double, List<IntConsumer>> byOrder = new TreeMap<>();
        BiConsumer<Double, IntConsumer> add = (order, setter) ->
                byOrder.computeIfAbsent(order, first -> new ArrayList<>()).add(setter);
        world.each(
                Sprite.class,
                (entity, it) -> add.accept(mapped.getOrDefault(entity, (double) it.order), rank -> it.order = rank));
        world.each(
                Shape.class,
                (entity, it) -> add.accept(mapped.getOrDefault(entity, (double) it.order), rank -> it.order = rank));
        world.each(TileLayer.class, (entity, it) -> add.accept((double) it.order, rank -> it.order = rank));
        world.each(IntGrid.class, (entity, it) -> add.accept((double) it.order, rank -> it.order = rank));
        int rank = 0;
        for (List<IntConsumer> alike : byOrder.values()) {
            for (IntConsumer setter : alike) {
                setter.accept(rank);
            }
            rank++;
        }
    }
}

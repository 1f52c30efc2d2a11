package dev.espalier.inspector.games

import dev.espalier.ecs.World
import dev.espalier.reflect.annotation.Range

class Stamina<T>(seed: Float, val label: String = "", @Range(min = 0.0, max = 9.0) var left: Float = seed) {
    var spare = 1f
}

class Shield

/** Uses Espalier's own runtime from Kotlin, and prints what it sees. */
object KotlinRuntimeGame {
    @JvmStatic
    fun main(args: Array<String>) {
        val world = World()
        world.create(Stamina<Int>(1f))
        val view = world.view(Stamina::class.java, Shield::class.java).optional(Shield::class.java)
        view.each { _, shield -> print("$shield ") }
        view.cursor().use { while (it.next()) print("${it.second()} ") }
        println(world.schema().find("Stamina")!!.fields().map { "${it.name()} ${it.max().orElse(0.0)}" })
    }
}

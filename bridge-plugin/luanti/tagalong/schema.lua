-- Shorthand for the JSON Schemas of parameters.
local EDGE = 30900

local schema = { XYZ = { "x", "y", "z" } }

function schema.number(minimum, maximum, description)
	return { type = "number", minimum = minimum, maximum = maximum, description = description }
end

function schema.integer(minimum, maximum, description)
	return { type = "integer", minimum = minimum, maximum = maximum, description = description }
end

function schema.text(description)
	return { type = "string", minLength = 1, maxLength = 1000, description = description }
end

function schema.flag(description)
	return { type = "boolean", description = description }
end

schema.ITEM = schema.text("Such as default:apple, apple or group:wood")
schema.TUNNEL = schema.flag("May dig through natural ground, and pillar and bridge with dirt or cobble")
schema.SPARE = {
	type = "object", additionalProperties = schema.integer(0),
	description = "How many of an item, by its full name, not to use for pillars and bridges",
}

-- x, y and z, with any other parameters.
function schema.place(others)
	local parameters = others or {}
	for _, axis in ipairs(schema.XYZ) do parameters[axis] = schema.number(-EDGE, EDGE) end
	return parameters
end

return schema

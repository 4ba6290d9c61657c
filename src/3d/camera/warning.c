#include "3d/camera/warning.h"

#include <math.h>
#include <stddef.h>

static const double QUIET_S = 5;

bool r3d_warning_unless(R3dWarning *warning, const char *option, bool valid)
{
	if (!valid && warning->option == NULL && warning->quiet_s == 0) warning->option = option;
	return valid;
}

bool r3d_warning_unless_finite(R3dWarning *warning, const char *option, double value)
{
	return r3d_warning_unless(warning, option, isfinite(value));
}

const char *r3d_warning_take(R3dWarning *warning, double elapsed_s)
{
	const char *option = warning->option;
	*warning = (R3dWarning){NULL, option != NULL ? QUIET_S : fmax(warning->quiet_s - elapsed_s, 0)};
	return option;
}

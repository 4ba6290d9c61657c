/** @file Compiles the loops for the instruction set of the file that includes it, as the table named by LOOPS. */
#include "3d/soft/loops/fill.h"
#include "3d/soft/loops/finish.h"
#include "3d/soft/loops/project.h"

const R3dLoops LOOPS = {project, fill, finish};
